# aivsim_add_program(NAME SOURCE... [DEVICE name] [CPU_TEST])
#
# Adds an executable that `aivsim cc` compiles and links, from .asc and .cpp sources. It is an
# ordinary target, so target_link_libraries and its kin apply. It needs CMake 3.21.
function(aivsim_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CPU_TEST" "DEVICE" "")
  if(CMAKE_VERSION VERSION_LESS 3.21 OR NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "aivsim_add_program needs CMake 3.21, and CXX among the project's languages")
  endif()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  list(FILTER arg_UNPARSED_ARGUMENTS INCLUDE REGEX "\\.asc$")
  if(arg_UNPARSED_ARGUMENTS)
    set_source_files_properties(${arg_UNPARSED_ARGUMENTS} PROPERTIES LANGUAGE CXX)
  endif()

  if(TARGET aivsim_program)
    get_target_property(folder aivsim_program RUNTIME_OUTPUT_DIRECTORY)
    set(program "${folder}/aivsim")
    add_dependencies(${name} aivsim_program)
  else()
    get_target_property(program aivsim::program LOCATION)
  endif()
  set(launcher "${program}" cc)
  if(DEFINED arg_DEVICE)
    list(APPEND launcher --device "${arg_DEVICE}")
  endif()
  if(arg_CPU_TEST)
    list(APPEND launcher --cpu-test)
  endif()
  # CMake puts its compiler and that compiler's arguments after the launcher.
  list(APPEND launcher --compiler)
  set_target_properties(${name} PROPERTIES
                        CXX_COMPILER_LAUNCHER "${launcher}" CXX_LINKER_LAUNCHER "${launcher}")
endfunction()
