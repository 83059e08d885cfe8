# libFuzzer targets for the readers, which are compiled again here with coverage and sanitizers.

if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "AIVSIM_FUZZ needs clang: configure with -DCMAKE_C_COMPILER=clang")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

function(aivsim_instrument target)
  aivsim_configure(${target})
  target_compile_options(${target} PRIVATE
                         -O1 -g -fno-omit-frame-pointer -fsanitize=fuzzer-no-link ${sanitizers})
  target_link_libraries(${target} PRIVATE ${AIVSIM_HOST_LIBRARIES})
endfunction()

aivsim_sources(reader_sources host/base host/yaml host/tensor host/case host/ttk)
add_library(fuzz_readers OBJECT ${reader_sources} drive.c
            ../host/toolchain/cmake.c ../host/toolchain/collections.c ../host/toolchain/scan.c
            ../host/toolchain/launches.c ../host/toolchain/tokens.c
            ../host/toolchain/math_calls.c ../host/patch/declarations.c
            ../host/patch/rewrite.c ../host/patch/statement.c ../host/coverage/outline.c)
aivsim_instrument(fuzz_readers)

add_custom_target(fuzzers)
foreach(reader case size npy csv source launches)
  add_executable(fuzz_${reader} ${reader}.c $<TARGET_OBJECTS:fuzz_readers>
                 ${AIVSIM_LIBRARY_OBJECTS})
  aivsim_instrument(fuzz_${reader})
  # The linker takes from it only what the readers call and lack.
  target_link_libraries(fuzz_${reader} PRIVATE aivsim_engine)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer ${sanitizers})
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
