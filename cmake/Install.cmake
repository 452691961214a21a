# cmake --install, find_package(fossick), pkg-config, and the packages of CPack.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/fossick)
install(TARGETS fossick_static fossick_shared EXPORT fossick-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/fossick TYPE INCLUDE)
install(EXPORT fossick-targets NAMESPACE fossick:: DESTINATION ${config_dir})
write_basic_package_version_file(fossick-config-version.cmake COMPATIBILITY SameMinorVersion)
list(JOIN FOSSICK_PACKAGES " " packages)
configure_file(cmake/fossick-config.cmake.in fossick-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fossick-config.cmake ${PROJECT_BINARY_DIR}/fossick-config-version.cmake
        DESTINATION ${config_dir})

# Relative to itself, so that it holds wherever the tarball is unpacked.
file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
list(JOIN FOSSICK_LINK_NAMES " -l" link_flags)
configure_file(cmake/packaging/fossick.pc.in fossick.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fossick.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(FOSSICK_BUILD_PROGRAM)
  install(TARGETS fossick_program)
  if(NOT CMAKE_CROSSCOMPILING)
    set(manual ${PROJECT_BINARY_DIR}/fossick.1)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:fossick_program>\" manual
                  OUTPUT_FILE \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
  install(FILES cmake/packaging/fossick.bash RENAME fossick
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "Fossick maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A command, an MCP server and a library that read git repositories directly.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION vcs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN FOSSICK_PACKAGES ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
