# Replaces the first RIGHT in FILE by WRONG.

file(READ "${FILE}" text)
string(FIND "${text}" "${RIGHT}" start)
if(start EQUAL -1)
  message(FATAL_ERROR "${FILE} no longer has '${RIGHT}', so plant another bug")
endif()
string(LENGTH "${RIGHT}" length)
math(EXPR end "${start} + ${length}")
string(SUBSTRING "${text}" 0 ${start} before)
string(SUBSTRING "${text}" ${end} -1 after)
file(WRITE "${FILE}" "${before}${WRONG}${after}")
