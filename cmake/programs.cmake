# The halfstep command, and one program for each file in examples/, with the folder of its name.

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
if(cli_sources)
  add_executable(halfstep_cli ${cli_sources})
  # The headers alone, since libcurl is loaded for a download.
  target_include_directories(halfstep_cli SYSTEM PRIVATE ${HALFSTEP_CURL_INCLUDE_DIRS})
  target_link_libraries(halfstep_cli PRIVATE halfstep_internal PkgConfig::HALFSTEP_STB
                                             PkgConfig::HALFSTEP_NETTLE)
  set_target_properties(halfstep_cli PROPERTIES OUTPUT_NAME halfstep)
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
