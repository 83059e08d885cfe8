# Adds to `target` a C string called `symbol` that holds a text file of the checkout.
function(aivsim_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${aivsim_SOURCE_DIR}/${file})
  file(READ ${aivsim_SOURCE_DIR}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  set(source ${aivsim_BINARY_DIR}/embedded/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char ${symbol}[] = {${bytes} 0};\n" @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Adds to `target` an array called `symbol`, which `header` declares. It has the {path, text} of each
# file that the patterns match below `folder`, and ends with a null path.
function(aivsim_embed_folder target symbol header folder)
  list(TRANSFORM ARGN PREPEND ${aivsim_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${aivsim_SOURCE_DIR}/${folder} ${patterns})
  foreach(file ${files})
    string(MAKE_C_IDENTIFIER ${symbol}_${file} text)
    aivsim_embed(${target} ${text} ${folder}/${file})
    string(APPEND declarations "extern const char ${text}[];\n")
    string(APPEND rows "{\"${file}\", ${text}},\n")
  endforeach()
  set(source ${aivsim_BINARY_DIR}/embedded/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
       "#include \"${header}\"\n${declarations}const embedded_file ${symbol}[] = {${rows}{0}};\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
