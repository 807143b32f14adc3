# Builds tools/opgen and runs it on the op table. Nothing that it writes is committed.

file(GLOB opgen_sources CONFIGURE_DEPENDS tools/opgen/*.c src/schema/*.c)
add_executable(halfstep_opgen ${opgen_sources}
               src/base/arena.c src/base/c_locale.c src/base/error.c
               src/base/text.c)
target_include_directories(halfstep_opgen BEFORE PRIVATE include src tools)
target_link_libraries(halfstep_opgen PRIVATE PkgConfig::HALFSTEP_YAML PkgConfig::HALFSTEP_JANSSON m)
set_target_properties(halfstep_opgen PROPERTIES OUTPUT_NAME opgen RUNTIME_OUTPUT_DIRECTORY tools)

file(GLOB op_tables CONFIGURE_DEPENDS ops/*.yaml)
set(HALFSTEP_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(opgen_outputs
    op_functions.h op_table.h op_implementations.h cpu_kernels.h
    wrappers.c descriptors.c cpu_kernels.c)
list(TRANSFORM opgen_outputs PREPEND ${HALFSTEP_GENERATED}/)

# opgen leaves an unchanged file alone, so that an edit of the table rebuilds only what it touches.
add_custom_command(
  OUTPUT ${HALFSTEP_GENERATED}/stamp
  BYPRODUCTS ${opgen_outputs} ${PROJECT_BINARY_DIR}/include/halfstep/ops.h
             ${PROJECT_BINARY_DIR}/ops.json
  COMMAND halfstep_opgen ${PROJECT_BINARY_DIR} ${op_tables}
  COMMAND ${CMAKE_COMMAND} -E touch ${HALFSTEP_GENERATED}/stamp
  DEPENDS halfstep_opgen ${op_tables}
  COMMENT "Generating ops from the table"
  VERBATIM)
add_custom_target(halfstep_generate DEPENDS ${HALFSTEP_GENERATED}/stamp)
