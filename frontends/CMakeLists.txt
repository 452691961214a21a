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
  add_executable(fossick_describe_tools types/describe_tools.cpp)
  fossick_configure(fossick_describe_tools)
  target_link_libraries(fossick_describe_tools PRIVATE fossick_internals)
endif()
