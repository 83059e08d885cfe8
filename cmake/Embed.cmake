# Adds to `target` a C string called `symbol` that holds a text file of the checkout.
function(aivsim_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${aivsim_SOURCE_DIR}/${file})
  file(READ ${aivsim_SOURCE_DIR}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  set(source ${aivsim_BINARY_DIR}/embedded/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char ${symbol}[] = {${bytes} 0};\n" @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
