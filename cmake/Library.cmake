# libaivsim: vector_isa, tiling and kernels. The program and the unit tests link the same objects.

aivsim_sources(library_sources vector_isa tiling kernels)
list(FILTER library_sources EXCLUDE REGEX "/vector_isa/lanes/loops/")
add_library(aivsim_objects OBJECT ${library_sources})
aivsim_configure(aivsim_objects)
set(AIVSIM_LIBRARY_OBJECTS $<TARGET_OBJECTS:aivsim_objects>)

include(cmake/Lanes.cmake)

add_library(aivsim SHARED ${AIVSIM_LIBRARY_OBJECTS})
add_library(aivsim::aivsim ALIAS aivsim)
aivsim_configure(aivsim)
set_target_properties(aivsim PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(aivsim INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:include>)
target_compile_options(aivsim INTERFACE -ffp-contract=off)
