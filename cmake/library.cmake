# The shared and the static library, from one set of objects.

set(HALFSTEP_PUBLIC_INCLUDES ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
set(HALFSTEP_PRIVATE_INCLUDES ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR})

function(halfstep_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} BEFORE PRIVATE ${HALFSTEP_PUBLIC_INCLUDES}
                                                      ${HALFSTEP_PRIVATE_INCLUDES})
  target_link_libraries(${target} PRIVATE ${HALFSTEP_DEPENDENCIES})
  add_dependencies(${target} halfstep_generate)
  set(halfstep_all_objects ${halfstep_all_objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

file(GLOB public_headers CONFIGURE_DEPENDS include/halfstep/*.h)
list(APPEND public_headers ${PROJECT_BINARY_DIR}/include/halfstep/ops.h)
add_custom_command(
  OUTPUT ${HALFSTEP_GENERATED}/public_functions.c
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${public_headers}"
          -DOUTPUT=${HALFSTEP_GENERATED}/public_functions.c
          -P ${PROJECT_SOURCE_DIR}/cmake/public_functions.cmake
  DEPENDS ${public_headers} cmake/public_functions.cmake
  COMMENT "Listing the public functions for plug-ins"
  VERBATIM)

file(GLOB common_sources CONFIGURE_DEPENDS src/*/*.c)
halfstep_objects(halfstep_common ${common_sources} ${HALFSTEP_GENERATED}/wrappers.c
                 ${HALFSTEP_GENERATED}/descriptors.c ${HALFSTEP_GENERATED}/public_functions.c)
set_source_files_properties(src/core/version.c src/plugin/load.c PROPERTIES COMPILE_DEFINITIONS
                            HALFSTEP_VERSION="${PROJECT_VERSION}")
set(to_libraries ../lib)
if(HALFSTEP_INSTALL)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
endif()
set_source_files_properties(src/plugin/bundled.c PROPERTIES COMPILE_DEFINITIONS
                            LIBRARIES_FROM_PROGRAMS="${to_libraries}")

# The wrappers only box their arguments, and at -O2 take a tenth of the whole build's time.
set_source_files_properties(${HALFSTEP_GENERATED}/wrappers.c PROPERTIES COMPILE_OPTIONS -O1)

# Everything in the folders of src/cpu is compiled once for each instruction set.
file(GLOB kernel_sources CONFIGURE_DEPENDS src/cpu/*/*.c)
file(GLOB bf16_sources CONFIGURE_DEPENDS src/cpu/gemm/pairs/*.c)
foreach(isa ${HALFSTEP_ISAS})
  halfstep_objects(halfstep_${isa} ${kernel_sources} ${HALFSTEP_GENERATED}/cpu_kernels.c)
  halfstep_target_isa(halfstep_${isa} ${isa})
  # It brings in every intrinsic, which takes as long to parse as most kernels take to compile.
  target_precompile_headers(halfstep_${isa} PRIVATE <sleef.h>)
  if(HALFSTEP_BF16_FLAGS_${isa})
    halfstep_objects(halfstep_${isa}_bf16 ${bf16_sources})
    halfstep_target_isa(halfstep_${isa}_bf16 ${isa})
    target_compile_options(halfstep_${isa}_bf16 PRIVATE ${HALFSTEP_BF16_FLAGS_${isa}})
  endif()
  string(TOUPPER ${isa} upper)
  set_property(SOURCE src/cpu/backend.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_${upper}_KERNELS)
endforeach()

add_library(halfstep SHARED ${halfstep_all_objects})
target_link_libraries(halfstep PRIVATE ${HALFSTEP_DEPENDENCIES})
set_target_properties(halfstep PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# The pool's threads run the library's code for as long as the process lives.
target_link_options(halfstep PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)

# For the command and the tests, which may use private headers and call private functions.
add_library(halfstep_internal STATIC ${halfstep_all_objects})
target_include_directories(halfstep_internal BEFORE INTERFACE ${HALFSTEP_PRIVATE_INCLUDES}
                                                              ${HALFSTEP_PUBLIC_INCLUDES})
target_link_libraries(halfstep_internal INTERFACE ${HALFSTEP_DEPENDENCIES})

# In an archive even a hidden name clashes with a user's. So all is linked into one object first,
# in which the hidden names can be made local.
set(sealed ${HALFSTEP_GENERATED}/halfstep.o)
add_custom_command(
  OUTPUT ${sealed}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:halfstep_internal> -o ${sealed}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed}
  DEPENDS halfstep_internal
  COMMENT "Hiding the static library's private symbols"
  VERBATIM)
add_library(halfstep_static STATIC ${sealed})
set_target_properties(halfstep_static PROPERTIES OUTPUT_NAME halfstep EXPORT_NAME static
                                                 LINKER_LANGUAGE C)
target_link_libraries(halfstep_static INTERFACE ${HALFSTEP_LINK_FLAGS})

foreach(library halfstep halfstep_static)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${HALFSTEP_PUBLIC_INCLUDES}>")
endforeach()
add_library(halfstep::halfstep ALIAS halfstep)
add_library(halfstep::static ALIAS halfstep_static)
