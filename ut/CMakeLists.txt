# One Criterion program per folder of ut/, each with what is in ut/support.

pkg_check_modules(UT_DEPS REQUIRED IMPORTED_TARGET criterion mpfr)

aivsim_sources(support_sources ut/support)
add_library(ut_common STATIC ${support_sources} $<TARGET_OBJECTS:aivsim_engine>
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

# For another processor, under its emulator: see scripts/aarch64.sh.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  aivsim_sources(sources ut/vector_isa/numerics ut/vector_isa/lanes ut/emulated)
  add_executable(ut_numerics ${sources})
  aivsim_configure(ut_numerics)
  target_link_libraries(ut_numerics PRIVATE ut_common)
  add_test(NAME ut.numerics COMMAND ut_numerics)
  list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 emulator)
  set_tests_properties(ut.numerics PROPERTIES ENVIRONMENT
                       "OMP_WAIT_POLICY=passive;UT_EMULATOR=${emulator};QEMU_LD_PREFIX=${CMAKE_SYSROOT}")
endif()

# The host API is tested through a host library, as the program uses it.
set(operators ${CMAKE_CURRENT_SOURCE_DIR}/ascendc_host/operators)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${operators}/*.cpp)
add_library(ut_host_library MODULE ${sources})
aivsim_configure(ut_host_library)
target_link_libraries(ut_host_library PRIVATE aivsim_host_api)
target_link_options(ut_host_library PRIVATE -Wl,-u,aiv_host_bridge)
# Registrations are known by __FILE__, which must not be shortened here.
target_compile_options(ut_host_library PRIVATE -fmacro-prefix-map=${operators}=${operators})

file(GLOB sources CONFIGURE_DEPENDS ascendc_host/*.cpp)
add_executable(ut_ascendc_host ${sources})
aivsim_configure(ut_ascendc_host)
target_link_libraries(ut_ascendc_host PRIVATE aivsim_host_api PkgConfig::UT_DEPS ${CMAKE_DL_LIBS})
target_compile_definitions(ut_ascendc_host PRIVATE UT_OPERATORS="${operators}"
                           UT_HOST_LIBRARY="$<TARGET_FILE:ut_host_library>")
add_dependencies(ut_ascendc_host ut_host_library)
# Ninja may name the sources relative to the build folder.
add_test(NAME ut.ascendc_host COMMAND ut_ascendc_host WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(ut.ascendc_host PROPERTIES LABELS ut)
