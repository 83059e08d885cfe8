# The benchmarks' own programs. bench/run.py drives them.

add_custom_target(aivsim_benchmarks)
foreach(name native timings)
  add_executable(bench_${name} ${name}.c)
  aivsim_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE aivsim)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(aivsim_benchmarks bench_${name})
endforeach()
