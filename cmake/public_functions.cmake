# Writes OUTPUT, the table of every function that HEADERS declare, which plug-ins look names up in.
# Run as a script, so that a new public function needs no second entry anywhere.

foreach(header ${HEADERS})
  get_filename_component(file ${header} NAME)
  string(APPEND includes "#include <halfstep/${file}>\n")
  file(READ ${header} text)
  string(REGEX MATCHALL "\nHST_API [^(;]*\\(" declarations "${text}")
  foreach(declaration ${declarations})
    string(REGEX MATCH "hst_[a-z0-9_]+\\($" name "${declaration}")
    string(REPLACE "(" "" name "${name}")
    list(APPEND names ${name})
  endforeach()
endforeach()
list(REMOVE_ITEM names hst_plugin_init) # the plug-in's own
list(SORT names)
list(LENGTH names count)
list(TRANSFORM names REPLACE "(.+)" "    {\"\\1\", (hst_any_function)\\1},\n")
list(JOIN names "" rows)

file(WRITE ${OUTPUT} "/* Written by cmake/public_functions.cmake. */
#include \"plugin/functions.h\"

${includes}
const struct public_function public_functions[] = {
${rows}};

const size_t public_function_count = ${count};
")
