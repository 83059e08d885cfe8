# What `aivsim cc` links into a whole program; it looks for both in ../lib/aivsim. The shared library
# holds the simulator. The archive has what must lie in the same module as the kernels.

file(GLOB runtime_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.c)
set(text_writers details escape figures terminal text)
list(TRANSFORM text_writers REPLACE "(.+)" "host/report/\\1.c")
add_library(aivsim_runtime SHARED ${runtime_sources} ${text_writers} ${AIVSIM_LIBRARY_OBJECTS})
aivsim_configure(aivsim_runtime)
target_link_libraries(aivsim_runtime PRIVATE aivsim_engine)
target_link_options(aivsim_runtime PRIVATE -Wl,--as-needed)

file(GLOB linked_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/linked/*.cpp)
add_library(aivsim_linked STATIC ${linked_sources})
aivsim_configure(aivsim_linked)
target_include_directories(aivsim_linked PRIVATE ${PROJECT_SOURCE_DIR}/include/ascendc/host)
target_compile_definitions(aivsim_linked PRIVATE __NPU_ARCH__=3510)
# A call stack is followed through these functions. The modules of a program share the variables of
# a core.
target_compile_options(aivsim_linked PRIVATE -fno-omit-frame-pointer -fno-optimize-sibling-calls)
set_target_properties(aivsim_linked PROPERTIES CXX_VISIBILITY_PRESET default)

# These are in a kernel's call stack, and reports leave out a frame that has no line.
set_source_files_properties(runtime/launch.c ${linked_sources} PROPERTIES COMPILE_OPTIONS -g0)

foreach(target aivsim_runtime aivsim_linked)
  set_target_properties(${target} PROPERTIES
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/aivsim
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/aivsim)
  add_dependencies(aivsim_program ${target})
  if(AIVSIM_IS_TOP_LEVEL)
    install(TARGETS ${target} ARCHIVE DESTINATION lib/aivsim LIBRARY DESTINATION lib/aivsim)
  endif()
endforeach()

# A program needs the sanitizers that the runtime was built with.
if(AIVSIM_SANITIZE)
  set_source_files_properties(host/toolchain/program.c PROPERTIES COMPILE_DEFINITIONS AIV_SANITIZED)
endif()
