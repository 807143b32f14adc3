# The Python package. `ninja halfstep_python` makes the folder python/ importable, with links to the
# sources. A wheel takes the sources themselves, and the component "python" for what is built.

set(python_sources ${PROJECT_SOURCE_DIR}/bindings/python)
set(python_package ${PROJECT_BINARY_DIR}/python/halfstep)

file(GLOB extension_sources CONFIGURE_DEPENDS ${python_sources}/src/*.c)
Python_add_library(halfstep_extension MODULE ${extension_sources})
target_compile_definitions(halfstep_extension PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(halfstep_extension PRIVATE halfstep_static)
# Only the entry point is exported, so another copy of the library can live in the same process.
target_link_options(halfstep_extension PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(halfstep_extension PROPERTIES OUTPUT_NAME _C SUFFIX .abi3.so
                                                    LIBRARY_OUTPUT_DIRECTORY ${python_package})

set(python_generated ops.json ops.pyi _functions.pyi _methods.pyi)
list(TRANSFORM python_generated PREPEND ${python_package}/)
add_custom_command(
  OUTPUT ${python_generated}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/ops.json ${python_package}
  COMMAND Python::Interpreter ${python_sources}/write_stubs.py ${python_package}
  DEPENDS ${PROJECT_BINARY_DIR}/ops.json ${python_sources}/write_stubs.py
          ${python_sources}/halfstep/_places.py
  COMMENT "Generating the ops' type stubs"
  VERBATIM)
add_custom_target(halfstep_python ALL DEPENDS ${python_generated})
add_dependencies(halfstep_python halfstep_extension halfstep_generate)

file(MAKE_DIRECTORY ${python_package})
file(GLOB old_entries ${python_package}/*)
foreach(entry ${old_entries})
  if(NOT EXISTS ${entry}) # a link whose source has gone
    file(REMOVE ${entry})
  endif()
endforeach()
file(GLOB package_entries CONFIGURE_DEPENDS RELATIVE ${python_sources}/halfstep
     ${python_sources}/halfstep/*)
list(REMOVE_ITEM package_entries __pycache__)
foreach(entry ${package_entries})
  file(CREATE_LINK ${python_sources}/halfstep/${entry} ${python_package}/${entry} SYMBOLIC)
endforeach()

install(TARGETS halfstep_extension DESTINATION halfstep COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${python_generated} DESTINATION halfstep COMPONENT python EXCLUDE_FROM_ALL)
