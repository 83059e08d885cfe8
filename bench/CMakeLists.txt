# The benchmarks' own programs. bench/run.py drives them.

add_custom_target(aivsim_benchmarks)
foreach(source native.c timings.c gather.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  aivsim_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE aivsim)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(aivsim_benchmarks bench_${name})
endforeach()

find_package(OpenMP REQUIRED COMPONENTS CXX)
target_link_libraries(bench_gather PRIVATE OpenMP::OpenMP_CXX)
