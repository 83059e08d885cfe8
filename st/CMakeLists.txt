# System tests: each case file in configs/cases and configs/goldens, and each pytest file here.

# The distribution's Python is the one that has the packaged pytest and NumPy.
find_program(AIVSIM_PYTHON python3 HINTS /usr/bin REQUIRED)
set(AIVSIM_TEST_CACHE ${PROJECT_BINARY_DIR}/kernel-cache CACHE PATH
    "Where the tests keep compiled kernels; several builds can share it")
set(environment OMP_WAIT_POLICY=passive AIVSIM_CACHE=${AIVSIM_TEST_CACHE})

file(GLOB_RECURSE case_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/configs
     ${PROJECT_SOURCE_DIR}/configs/cases/*.yaml ${PROJECT_SOURCE_DIR}/configs/goldens/*.yaml)
foreach(file ${case_files})
  add_test(NAME st.${file} COMMAND aivsim_program run ${PROJECT_SOURCE_DIR}/configs/${file})
  set_tests_properties(st.${file} PROPERTIES LABELS st ENVIRONMENT "${environment}")
endforeach()

list(APPEND environment PYTHONDONTWRITEBYTECODE=1 AIVSIM_BUILD=${PROJECT_BINARY_DIR})
if(AIVSIM_SANITIZE)
  # Python loads the module's library, and with it ASan, late. ASan's signal stacks are too small
  # for the search for a crash's source line.
  list(APPEND environment ASAN_OPTIONS=verify_asan_link_order=0:use_sigaltstack=0)
endif()
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  add_test(NAME st.${script} COMMAND ${AIVSIM_PYTHON} -m pytest -q -p no:cacheprovider ${script}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(st.${script} PROPERTIES LABELS st ENVIRONMENT "${environment}")
endforeach()

# Runs the kernels of test_ascendc_api.py.
add_executable(ascendc_driver ascendc_api/driver.c)
aivsim_configure(ascendc_driver)
target_link_libraries(ascendc_driver PRIVATE aivsim ${CMAKE_DL_LIBS})
set_target_properties(ascendc_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# That test compiles the cases itself. This target, which nothing builds, gives their flags to lint.
add_library(ascendc_cases OBJECT EXCLUDE_FROM_ALL ascendc_api/cases.cpp)
target_compile_definitions(ascendc_cases PRIVATE __NPU_ARCH__=3510)
target_compile_options(ascendc_cases PRIVATE -std=c++17)
target_include_directories(ascendc_cases PRIVATE ../include ../include/ascendc/basic)
