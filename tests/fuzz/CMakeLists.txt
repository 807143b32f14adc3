# The harnesses serve two ordinary tests, and with the preset "fuzz" libFuzzer too.

add_library(fuzz_harnesses OBJECT arrays.c grammars.c harness.c models.c texts.c
                                  ${PROJECT_SOURCE_DIR}/cli/picture.c)
target_include_directories(fuzz_harnesses PUBLIC ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(fuzz_harnesses PUBLIC test_support)
target_compile_options(fuzz_harnesses PUBLIC -O0) # they take longer to compile than to run

foreach(name test_limits test_replay)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE fuzz_harnesses)
  halfstep_test(${name} ${name})
endforeach()
string(COMPARE NOTEQUAL "${HALFSTEP_SANITIZE}" "" is_sanitized)
target_compile_definitions(test_limits PRIVATE IS_SANITIZED=${is_sanitized})
target_compile_definitions(test_replay PRIVATE FINDINGS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/findings")

if(HALFSTEP_FUZZ)
  add_executable(fuzzer fuzzer.c)
  target_link_libraries(fuzzer PRIVATE fuzz_harnesses)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

  # Only code that reads users' files reports its coverage. The kernels would drown it.
  set(followed ${PROJECT_SOURCE_DIR}/cli/picture.c ${PROJECT_SOURCE_DIR}/src/base/json_parse.c
               ${PROJECT_SOURCE_DIR}/src/base/json_print.c)
  foreach(folder amp autocast checkpoint data io models optim schema tokenizer)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.c)
    list(APPEND followed ${sources})
  endforeach()
  set_source_files_properties(${followed} TARGET_DIRECTORY halfstep_common fuzz_harnesses
                              PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
