fossick_add_layer(frontends/library USES fossick_api_open)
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
  set_target_properties(fossick_${kind} PROPERTIES OUTPUT_NAME fossick EXPORT_NAME ${kind}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
fossick_bundle_runtime(fossick_shared)
target_sources(fossick_shared PRIVATE library/shared_exception_state.cpp)
target_link_options(fossick_shared PRIVATE LINKER:--wrap=__cxa_get_globals,--wrap=__cxa_get_globals_fast)
target_link_options(fossick_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map)
set_target_properties(fossick_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(BUILD_SHARED_LIBS)
  add_library(fossick::fossick ALIAS fossick_shared)
else()
  add_library(fossick::fossick ALIAS fossick_static)
endif()

if(FOSSICK_BUILD_PROGRAM)
  fossick_add_layer(frontends/mcp USES fossick_api_session)
  fossick_add_layer(frontends/cli USES fossick_frontends_mcp fossick_api_open fossick::dep::utf8proc)

  # Every layer with its own headers, for the command, the tests and the benchmarks.
  add_library(fossick_internals STATIC)
  target_link_libraries(fossick_internals PUBLIC ${layers} ${FOSSICK_ARCHIVES} Threads::Threads)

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
endif()

if(SKBUILD)  # A wheel: the package, with the shared library inside it, and the command.
  set_target_properties(fossick_shared PROPERTIES NO_SONAME ON)
  install(FILES $<TARGET_FILE:fossick_shared> DESTINATION fossick RENAME libfossick.so)
  install(TARGETS fossick_program DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

if(FOSSICK_NODE_HEADERS)
  find_path(FOSSICK_NODE_INCLUDE_DIR node_api.h HINTS ${FOSSICK_NODE_HEADERS} PATH_SUFFIXES node)
  if(NOT FOSSICK_NODE_INCLUDE_DIR)
    message(FATAL_ERROR "Fossick needs <node_api.h>, which Node.js 26 has in include/node.")
  endif()
  add_library(fossick_node MODULE node/addon.cpp)
  fossick_configure(fossick_node)
  target_include_directories(fossick_node SYSTEM PRIVATE ${FOSSICK_NODE_INCLUDE_DIR})
  # Node exports its own zlib and OpenSSL, which the addon then uses in place of the system's.
  target_link_libraries(fossick_node PRIVATE fossick_static)
  fossick_bundle_runtime(fossick_node)
  target_link_options(fossick_node PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(fossick_node PROPERTIES
    OUTPUT_NAME fossick PREFIX "" SUFFIX .node LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(FOSSICK_BUILD_TESTS)
  add_executable(fossick_describe_tools binding_types/describe_tools.cpp)
  fossick_configure(fossick_describe_tools)
  target_link_libraries(fossick_describe_tools PRIVATE fossick_internals)
endif()
