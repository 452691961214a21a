fossick_add_layer(base USES Threads::Threads fossick::dep::zlib fossick::dep::libdeflate
                            fossick::dep::OpenSSL fossick::dep::robin-map fossick::dep::nlohmann-json)
fossick_add_layer(pack USES fossick_base)
fossick_add_layer(odb USES fossick_pack)
fossick_add_layer(diffcore USES fossick_odb fossick::dep::xxHash)
fossick_add_layer(revwalk USES fossick_diffcore)
fossick_add_layer(blame USES fossick_revwalk)
fossick_add_layer(pickaxe USES fossick_revwalk)
fossick_add_layer(api USES fossick_blame fossick_pickaxe)
target_include_directories(fossick_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(fossick_api PUBLIC FOSSICK_VERSION="${PROJECT_VERSION}")
fossick_add_layer(mcp USES fossick_api)
fossick_add_layer(cli USES fossick_mcp fossick::dep::CLI11)

add_executable(fossick_program cli/main.cpp)
fossick_configure(fossick_program)
target_link_libraries(fossick_program PRIVATE fossick_cli)
set_target_properties(fossick_program PROPERTIES
  OUTPUT_NAME fossick
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(FOSSICK_STATIC_DEPENDENCIES AND NOT FOSSICK_SANITIZE)
  target_link_options(fossick_program PRIVATE -static-libstdc++ -static-libgcc)
endif()
