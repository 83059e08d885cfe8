# The library that the Python module binds. The module finds it, and the program, in its folder
# _native. A wheel has the whole installation there, and a build folder has links.

set(writers details escape figures terminal text json/tensor json/values)
list(TRANSFORM writers REPLACE "(.+)" "host/report/\\1.c")
aivsim_sources(binding_sources python/binding)
add_library(aivsim_python MODULE ${binding_sources} ${writers} ${AIVSIM_LIBRARY_OBJECTS})
aivsim_configure(aivsim_python)
target_link_libraries(aivsim_python PRIVATE aivsim_engine)
target_link_options(aivsim_python PRIVATE -Wl,--as-needed)
set_target_properties(aivsim_python PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/aivsim)
add_dependencies(aivsim_program aivsim_python)
configure_file(python/binding/binding.h lib/aivsim/binding.h COPYONLY)

if(SKBUILD)
  install(TARGETS aivsim_python LIBRARY DESTINATION lib/aivsim)
  install(FILES python/binding/binding.h DESTINATION lib/aivsim)
else()
  set(package ${PROJECT_BINARY_DIR}/python/aivsim)
  file(MAKE_DIRECTORY ${package}/_native)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/aivsim
       ${PROJECT_SOURCE_DIR}/python/aivsim/*.py ${PROJECT_SOURCE_DIR}/python/aivsim/py.typed)
  foreach(name ${modules})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/aivsim/${name} ${package}/${name} SYMBOLIC)
  endforeach()
  foreach(name bin lib)
    file(CREATE_LINK ${PROJECT_BINARY_DIR}/${name} ${package}/_native/${name} SYMBOLIC)
  endforeach()
endif()
