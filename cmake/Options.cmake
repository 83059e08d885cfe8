# The flags that all of the project's own code is built with.

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(AIVSIM_DW REQUIRED IMPORTED_TARGET libdw)

set(AIVSIM_SANITIZER_FLAGS "")
if(AIVSIM_SANITIZE)
  set(AIVSIM_SANITIZER_FLAGS
      -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
endif()

function(aivsim_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${aivsim_SOURCE_DIR} ${aivsim_SOURCE_DIR}/include)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # Contraction would make results depend on the compiler. The prefix map keeps the checkout's
  # place out of the source positions that reports show.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -fno-math-errno -fno-semantic-interposition
    -fmacro-prefix-map=${aivsim_SOURCE_DIR}/=
    -Wall -Wextra -Wconversion -Wshadow
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${AIVSIM_WERROR}>:-Werror> ${AIVSIM_SANITIZER_FLAGS})
  target_link_options(${target} PRIVATE ${AIVSIM_SANITIZER_FLAGS})
  target_link_libraries(${target} PRIVATE OpenMP::OpenMP_C PkgConfig::AIVSIM_DW m)
endfunction()

# Sets `variable` to the C files below the given folders of the checkout.
function(aivsim_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${aivsim_SOURCE_DIR}/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
