# Installation and packages. An installed copy can be moved as a whole.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aivsim)
# The program looks for the headers in ../include, so these two folders are fixed.
install(TARGETS aivsim aivsim_program EXPORT aivsimTargets RUNTIME DESTINATION bin)
install(DIRECTORY include/aivsim include/ascendc DESTINATION include)
install(EXPORT aivsimTargets NAMESPACE aivsim:: DESTINATION ${package_dir})
write_basic_package_version_file(aivsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/aivsimConfig.cmake cmake/AivsimAddTests.cmake cmake/AivsimAddProgram.cmake
              ${PROJECT_BINARY_DIR}/aivsimConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/aivsim.pc.in aivsim.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/aivsim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY examples configs/devices DESTINATION ${CMAKE_INSTALL_DATADIR}/aivsim
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The aivsim authors")
set(CPACK_PACKAGE_VENDOR "The aivsim authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs tiled vector kernels with the device's own arithmetic, and checks them.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_FILE_NAME aivsim-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Users' operators are compiled at run time.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "g++ | c++-compiler, gcc | c-compiler, binutils (>= 2.35), libc6-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "jq, python3-numpy") # for the demo, and the examples' goldens
include(CPack)
