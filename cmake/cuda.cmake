# Looks for what the CUDA plug-in needs, and adds it to the build if all is there.

set(HALFSTEP_CUDA AUTO CACHE STRING "Build the CUDA plug-in: ON, OFF, or AUTO if it can be")
if(NOT HALFSTEP_CUDA OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(CUDAToolkit 12.1 QUIET)
find_path(CUDNN_INCLUDE_DIR cudnn_graph.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDNN_ROOT}/include)
find_library(CUDNN_LIBRARY NAMES cudnn libcudnn.so.9 HINTS ${CUDAToolkit_LIBRARY_DIR}
                                                           ${CUDNN_ROOT}/lib)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE OR NOT TARGET CUDA::cublasLt)
  set(lack "no CUDA toolkit of 12.1 or later was found; put nvcc on the PATH")
elseif(NOT CUDNN_INCLUDE_DIR OR NOT CUDNN_LIBRARY)
  set(lack "cuDNN 9 was not found; install it, or set CUDNN_ROOT")
else()
  add_subdirectory(plugins/cuda)
  return()
endif()

if(HALFSTEP_CUDA STREQUAL "AUTO")
  message(STATUS "The CUDA plug-in is left out: ${lack}")
else()
  message(FATAL_ERROR "The CUDA plug-in cannot be built: ${lack}")
endif()
