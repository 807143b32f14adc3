# libhalfstep-mpi.so, which the library loads when a launcher has started the process.

set(HALFSTEP_MPI AUTO CACHE STRING "Build the MPI plug-in: ON, OFF, or AUTO if it can be")
set(HALFSTEP_MPI_PACKAGE "" CACHE STRING "The MPI's name in pkg-config, such as mpich or ompi-c")
if(NOT HALFSTEP_MPI OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Debian's "mpi" is the one that its mpiexec belongs to.
set(candidates mpi mpich ompi-c)
if(HALFSTEP_MPI_PACKAGE)
  set(candidates ${HALFSTEP_MPI_PACKAGE})
endif()
unset(HALFSTEP_MPI_LIBRARY_FOUND CACHE)
pkg_search_module(HALFSTEP_MPI_LIBRARY QUIET IMPORTED_TARGET ${candidates})

if(HALFSTEP_MPI_LIBRARY_FOUND)
  add_library(halfstep_mpi MODULE plugins/mpi/plugin.c)
  halfstep_bundle(halfstep_mpi mpi)
  target_include_directories(halfstep_mpi PRIVATE ${HALFSTEP_PUBLIC_INCLUDES})
  target_link_libraries(halfstep_mpi PRIVATE PkgConfig::HALFSTEP_MPI_LIBRARY Threads::Threads)
elseif(HALFSTEP_MPI STREQUAL "AUTO")
  message(STATUS "The MPI plug-in is left out: pkg-config finds neither MPICH nor Open MPI")
else()
  message(FATAL_ERROR "The MPI plug-in cannot be built: pkg-config finds none of ${candidates}")
endif()
