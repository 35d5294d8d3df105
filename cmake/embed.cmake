# embed_files(TARGET TABLE BASE FILE...)
#
# Compiles the files into TARGET as `const EmbeddedFiles TABLE` (runtime/base/embedded.h), each under
# its path below the folder BASE. A file may be the output of a custom command of the calling folder.
function(embed_files target table base)
  set(assembly "")
  set(rows "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH name ${base} ${file})
    set(symbol ${table}_${index})
    string(APPEND assembly "EMBED_FILE(${symbol}, \"${file}\");\n")
    string(APPEND rows "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
    math(EXPR index "${index} + 1")
  endforeach()

  # Compiler caches do not follow .incbin, so the build appends the files' hashes to the source.
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded_${table})
  file(CONFIGURE OUTPUT ${stem}.in @ONLY CONTENT
       "#include \"runtime/base/embedded.h\"\n\n${assembly}
static const EmbeddedFile files[] = {\n${rows}    {0},\n};
const EmbeddedFiles ${table} = {files, ${index}};\n")
  add_custom_command(
    OUTPUT ${stem}.c
    COMMAND sh -c "(cat \"$0.in\" && echo \"// $(cat /dev/null \"$@\" | sha256sum)\") > \"$0.c\"" ${stem} ${ARGN}
    DEPENDS ${stem}.in ${ARGN}
    COMMENT "Embedding ${table}"
    VERBATIM)
  target_sources(${target} PRIVATE ${stem}.c)
endfunction()
