# find_package(aivsim) gives the targets aivsim::aivsim and aivsim::program, and aivsim_add_tests.
include("${CMAKE_CURRENT_LIST_DIR}/aivsimTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AivsimAddTests.cmake")
