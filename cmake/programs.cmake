# The halfstep command, and one program for each file in examples/, with the folder of its name.

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
if(cli_sources)
  add_executable(halfstep_cli ${cli_sources})
  # The headers alone, since libcurl is loaded for a download.
  target_include_directories(halfstep_cli SYSTEM PRIVATE ${HALFSTEP_CURL_INCLUDE_DIRS})
  target_link_libraries(halfstep_cli PRIVATE halfstep_internal PkgConfig::HALFSTEP_STB
                                             PkgConfig::HALFSTEP_NETTLE)
  set_target_properties(halfstep_cli PROPERTIES OUTPUT_NAME halfstep)

  # The command is run for its help, so a cross build with no emulator goes without the page.
  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(HALFSTEP_MANUAL ${PROJECT_BINARY_DIR}/halfstep.1)
    set(manual_writer ${PROJECT_SOURCE_DIR}/tools/write_manual.sh
                      ${PROJECT_SOURCE_DIR}/cli/halfstep.1.in)
    add_custom_command(
      OUTPUT ${HALFSTEP_MANUAL}
      COMMAND sh ${manual_writer} ${HALFSTEP_MANUAL} ${CMAKE_CROSSCOMPILING_EMULATOR}
              $<TARGET_FILE:halfstep_cli>
      DEPENDS halfstep_cli ${manual_writer}
      COMMENT "Generating the man page"
      VERBATIM)
    add_custom_target(halfstep_manual ALL DEPENDS ${HALFSTEP_MANUAL})
  endif()
endif()

file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
foreach(source ${example_sources})
  get_filename_component(name ${source} NAME_WE)
  file(GLOB parts CONFIGURE_DEPENDS examples/${name}/*.c)
  add_executable(example_${name} ${source} ${parts})
  target_link_libraries(example_${name} PRIVATE halfstep m)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                                                   RUNTIME_OUTPUT_DIRECTORY examples)
endforeach()
