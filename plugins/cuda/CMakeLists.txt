# libhalfstep-cuda.so, which the library loads when a program first names a CUDA device.

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.cu)

# The tests compile the same sources for their emulator.
add_library(halfstep_cuda_host OBJECT EXCLUDE_FROM_ALL ${host_sources})
target_include_directories(halfstep_cuda_host PUBLIC ${HALFSTEP_PUBLIC_INCLUDES} .
                                                     ${PROJECT_SOURCE_DIR}/src)
target_include_directories(halfstep_cuda_host SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS}
                                                            ${CUDNN_INCLUDE_DIR})
target_compile_definitions(halfstep_cuda_host PRIVATE HALFSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(halfstep_cuda_host PUBLIC Threads::Threads m)
add_dependencies(halfstep_cuda_host halfstep_generate)
set(HALFSTEP_CUDA_KERNELS ${kernel_sources} PARENT_SCOPE)

if(HALFSTEP_SANITIZE)
  return() # the sanitizers watch the emulated build alone
endif()

# Code for 8.0 serves all of 8.x, and the driver compiles that of 9.0 for later GPUs.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 80-real 90)
endif()
set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "nvcc")
enable_language(CUDA)

# Only `make` and `make install` ask for it, since it takes as long to compile as all the rest.
add_library(halfstep_cuda MODULE EXCLUDE_FROM_ALL ${kernel_sources})
halfstep_bundle(halfstep_cuda cuda)
set_target_properties(halfstep_cuda PROPERTIES CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden)
# As on the CPU, a fused multiply-add happens only where the source names it.
set(nvcc_flags --extended-lambda --fmad=false -Xptxas=--warn-on-spills)
if(HALFSTEP_WERROR)
  list(APPEND nvcc_flags --Werror=all-warnings)
endif()
target_compile_options(halfstep_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags}>")
target_link_libraries(halfstep_cuda PRIVATE halfstep_cuda_host CUDA::cublasLt ${CUDNN_LIBRARY})
# The runtime is linked in and hidden, so it can live beside another, such as PyTorch's.
target_link_options(halfstep_cuda PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
