# find_package(aivsim) gives the targets aivsim::aivsim and aivsim::program, and the functions
# aivsim_add_tests and aivsim_add_program.
include("${CMAKE_CURRENT_LIST_DIR}/aivsimTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AivsimAddTests.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AivsimAddProgram.cmake")
