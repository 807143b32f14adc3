# The plug-ins that come with Halfstep. Each is built if what it needs is found, and goes beside the
# library, or in a wheel beside the extension.

add_custom_target(halfstep_plugins)

function(halfstep_bundle target name)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME halfstep-${name}
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(halfstep_plugins ${target})
  if(HALFSTEP_INSTALL)
    # Paths, since CMake will not install a target that the default build leaves out.
    install(FILES $<TARGET_FILE:${target}> TYPE LIB OPTIONAL)
    install(FILES $<TARGET_FILE:${target}> DESTINATION halfstep COMPONENT python EXCLUDE_FROM_ALL)
  endif()
endfunction()

include(cmake/cuda.cmake)
include(cmake/mpi.cmake)
