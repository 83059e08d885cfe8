# One Criterion program per folder of ut/, each with what is in ut/support.

pkg_check_modules(UT_DEPS REQUIRED IMPORTED_TARGET criterion mpfr)

aivsim_sources(support_sources ut/support)
add_library(ut_common STATIC ${support_sources} $<TARGET_OBJECTS:aivsim_host>
            ${AIVSIM_LIBRARY_OBJECTS})
aivsim_configure(ut_common)
target_link_libraries(ut_common PUBLIC PkgConfig::UT_DEPS ${AIVSIM_HOST_LIBRARIES})
target_compile_definitions(ut_common PUBLIC UT_CONFIGS="${PROJECT_SOURCE_DIR}/configs")

foreach(folder vector_isa tiling kernels host)
  aivsim_sources(sources ut/${folder})
  if(sources)
    add_executable(ut_${folder} ${sources})
    aivsim_configure(ut_${folder})
    target_link_libraries(ut_${folder} PRIVATE ut_common)
    add_test(NAME ut.${folder} COMMAND ut_${folder})
    # Criterion runs tests side by side, where spinning OpenMP threads starve each other.
    set_tests_properties(ut.${folder} PROPERTIES LABELS ut ENVIRONMENT OMP_WAIT_POLICY=passive)
  endif()
endforeach()
