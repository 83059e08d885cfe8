# Compiles vector_isa/lanes/loops once per SIMD target, and adds it to AIVSIM_LIBRARY_OBJECTS.

aivsim_sources(loop_sources vector_isa/lanes/loops)

# The arguments after the name are the compiler flags that enable the target's instructions.
function(aivsim_add_lanes name)
  add_library(aivsim_lanes_${name} OBJECT ${loop_sources})
  aivsim_configure(aivsim_lanes_${name})
  target_compile_definitions(aivsim_lanes_${name} PRIVATE AIV_TARGET=${name}
                             AIV_TARGET_HEADER="vector_isa/lanes/loops/vector/${name}.h")
  target_compile_options(aivsim_lanes_${name} PRIVATE ${ARGN})
  list(APPEND AIVSIM_LIBRARY_OBJECTS $<TARGET_OBJECTS:aivsim_lanes_${name}>)
  set(AIVSIM_LIBRARY_OBJECTS ${AIVSIM_LIBRARY_OBJECTS} PARENT_SCOPE)
endfunction()

aivsim_add_lanes(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(avx2_flags -mavx2 -mfma -mf16c)
  aivsim_add_lanes(avx2 ${avx2_flags})
  aivsim_add_lanes(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2)
  set_source_files_properties(vector_isa/lanes/dispatch.c PROPERTIES
                              COMPILE_DEFINITIONS AIV_HAS_X86_TARGETS)
endif()
