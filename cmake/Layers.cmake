fossick_add_layer(base USES fossick::dep::zlib fossick::dep::libdeflate fossick::dep::OpenSSL
                            fossick::dep::robin-map fossick::dep::nlohmann-json)
fossick_add_layer(pack USES fossick_base)
fossick_add_layer(odb USES fossick_pack)
fossick_add_layer(diffcore USES fossick_odb fossick::dep::xxHash)
fossick_add_layer(revwalk USES fossick_diffcore)
fossick_add_layer(blame USES fossick_revwalk)
fossick_add_layer(pickaxe USES fossick_revwalk)
fossick_add_layer(api USES fossick_blame fossick_pickaxe)
target_include_directories(fossick_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(fossick_api PUBLIC FOSSICK_VERSION="${PROJECT_VERSION}")
if(FOSSICK_STATIC_PROGRAM)
  target_compile_definitions(fossick_base PUBLIC FOSSICK_STATIC_PROGRAM)
endif()
set(components)
set(layers base pack odb diffcore revwalk blame pickaxe api setup embed)

if(FOSSICK_EVIDENCE)
  fossick_add_layer(evidence USES fossick_base fossick::dep::RapidJSON fossick::dep::tomlplusplus
    fossick::dep::libyaml fossick::dep::Gumbo fossick::dep::Expat fossick::dep::minizip
    fossick::dep::cmark)
  fossick_add_layer(sources USES fossick_api fossick_evidence)
  list(APPEND layers evidence sources)
  list(APPEND components fossick_sources)
endif()
if(FOSSICK_JOURNAL)
  fossick_add_layer(journal USES fossick_odb fossick::dep::xxHash fossick::dep::utf8proc)
  fossick_add_layer(recall USES fossick_api fossick_journal)
  list(APPEND layers journal recall)
  list(APPEND components fossick_recall)
endif()

fossick_add_layer(setup USES fossick_api ${components})
target_compile_definitions(fossick_setup PUBLIC
  FOSSICK_EVIDENCE=$<BOOL:${FOSSICK_EVIDENCE}> FOSSICK_JOURNAL=$<BOOL:${FOSSICK_JOURNAL}>)
fossick_add_layer(embed USES fossick_setup)

list(TRANSFORM layers PREPEND fossick_)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

# The public libraries. fossick::fossick is the one that BUILD_SHARED_LIBS chooses.
foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(fossick_${kind} ${type} ${objects})
  add_library(fossick::${kind} ALIAS fossick_${kind})
  fossick_configure(fossick_${kind})
  target_include_directories(fossick_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(fossick_${kind} PRIVATE "$<BUILD_INTERFACE:${FOSSICK_LIBRARIES}>"
                        "$<INSTALL_INTERFACE:${FOSSICK_LINK_NAMES}>" Threads::Threads)
  set_target_properties(fossick_${kind} PROPERTIES OUTPUT_NAME fossick EXPORT_NAME ${kind})
endforeach()
fossick_bundle_runtime(fossick_shared)
target_sources(fossick_shared PRIVATE embed/shared_exception_state.cpp)
target_link_options(fossick_shared PRIVATE LINKER:--wrap=__cxa_get_globals,--wrap=__cxa_get_globals_fast)
target_link_options(fossick_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/embed/exports.map)
set_target_properties(fossick_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(BUILD_SHARED_LIBS)
  add_library(fossick::fossick ALIAS fossick_shared)
else()
  add_library(fossick::fossick ALIAS fossick_static)
endif()

if(NOT FOSSICK_BUILD_PROGRAM)
  return()
endif()

fossick_add_layer(mcp USES fossick_api)
fossick_add_layer(cli USES fossick_mcp fossick_setup fossick::dep::CLI11)

# Every layer with its own headers, for the command, the tests and the benchmarks.
add_library(fossick_internals STATIC)
target_link_libraries(fossick_internals PUBLIC ${layers} fossick_mcp fossick_cli ${FOSSICK_ARCHIVES}
                                               Threads::Threads)

add_executable(fossick_program cli/main.cpp)
fossick_configure(fossick_program)
target_link_libraries(fossick_program PRIVATE fossick_internals)
set_target_properties(fossick_program PROPERTIES
  OUTPUT_NAME fossick RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(FOSSICK_STATIC_PROGRAM)
  target_link_options(fossick_program PRIVATE -static-pie)
else()
  fossick_bundle_runtime(fossick_program)
endif()
