# The runtime behind include/ascendc/host. The program links this archive into each operator's host
# library, and looks for it in ../lib/aivsim.

file(GLOB host_api_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tiling/ascendc/*.cpp)
add_library(aivsim_host_api STATIC ${host_api_sources})
aivsim_configure(aivsim_host_api)
target_include_directories(aivsim_host_api PUBLIC ${PROJECT_SOURCE_DIR}/include/ascendc/host)
# A unique symbol would keep a library loaded, and its static variables with it.
target_compile_options(aivsim_host_api PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
set_target_properties(aivsim_host_api PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/aivsim)
add_dependencies(aivsim_program aivsim_host_api)
if(AIVSIM_IS_TOP_LEVEL)
  install(TARGETS aivsim_host_api ARCHIVE DESTINATION lib/aivsim)
endif()
