# Keeps Halfstep and a project that adds it, by FetchContent or add_subdirectory, out of each
# other's way.

# CMake gives a project that has no version the first one that it meets.
if(outer_version STREQUAL "")
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

set(HALFSTEP_CUDA OFF CACHE STRING "Build the CUDA plug-in: ON, OFF, or AUTO if it can be")
set(HALFSTEP_MPI OFF CACHE STRING "Build the MPI plug-in: ON, OFF, or AUTO if it can be")

set(CMAKE_UNITY_BUILD OFF) # files share the names of their static functions
# With no build type nothing would be optimised, and the kernels would be many times slower.
add_compile_options($<$<CONFIG:>:-O2>)
if(NOT HALFSTEP_WERROR)
  add_compile_options(-w) # the outer project's warnings, or errors, are for its own code
endif()
