# The engine: all of host/ but the command line and the reports. It never prints or exits. What
# links it also needs the library's objects.

pkg_check_modules(AIVSIM_HOST_DEPS REQUIRED IMPORTED_TARGET yaml-0.1 jansson libxxhash libdw
                  libelf)
find_library(AIVSIM_CSV_LIBRARY csv REQUIRED)
find_library(AIVSIM_UNISTRING_LIBRARY unistring REQUIRED)
set(AIVSIM_HOST_LIBRARIES PkgConfig::AIVSIM_HOST_DEPS ${AIVSIM_CSV_LIBRARY}
    ${AIVSIM_UNISTRING_LIBRARY} ${CMAKE_DL_LIBS})

aivsim_sources(engine_sources host)
list(FILTER engine_sources EXCLUDE REGEX "/host/(main\\.c$|cli/|report/)")
add_library(aivsim_engine STATIC ${engine_sources})
aivsim_configure(aivsim_engine)
target_link_libraries(aivsim_engine PUBLIC ${AIVSIM_HOST_LIBRARIES})
set_target_properties(aivsim_engine PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(module arrays ttk compare golden server)
  aivsim_embed(aivsim_engine python_${module} host/python/aivsim_${module}.py)
endforeach()
