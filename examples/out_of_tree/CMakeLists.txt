# A project of your own that uses aivsim: as a library, and to run case files under CTest.
cmake_minimum_required(VERSION 3.18)
project(uses_aivsim LANGUAGES C)

set(AIVSIM_GIT_URL "" CACHE STRING "Build aivsim from this repository, not from an installed copy")
set(AIVSIM_GIT_TAG main CACHE STRING "The branch, tag or commit to build")
if(AIVSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(aivsim GIT_REPOSITORY ${AIVSIM_GIT_URL} GIT_TAG ${AIVSIM_GIT_TAG})
  FetchContent_MakeAvailable(aivsim)
else()
  find_package(aivsim REQUIRED)
endif()

add_executable(quotients quotients.c)
target_link_libraries(quotients PRIVATE aivsim::aivsim)

enable_testing()
add_test(NAME quotients COMMAND quotients)
aivsim_add_tests(cases.yaml)
