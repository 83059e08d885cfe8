cmake_minimum_required(VERSION 3.18)

file(STRINGS include/aivsim/api.h version_line REGEX "define AIV_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(aivsim VERSION ${version} LANGUAGES C
        DESCRIPTION "Simulator of Ascend-style tiled NPU kernels")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" AIVSIM_IS_TOP_LEVEL)
if(AIVSIM_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
option(AIVSIM_WERROR "Treat warnings as errors" OFF)
option(AIVSIM_SANITIZE "Build with ASan and UBSan" OFF)
option(AIVSIM_FUZZ "Build the libFuzzer targets; needs clang" OFF)

include(GNUInstallDirs)
include(cmake/Options.cmake)
include(cmake/Library.cmake)
include(cmake/Program.cmake)

if(AIVSIM_FUZZ)
  add_subdirectory(fuzz)
endif()

if(AIVSIM_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(ut)
  add_subdirectory(st)
endif()
