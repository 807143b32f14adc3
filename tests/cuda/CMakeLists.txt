# The CUDA backend with no GPU: its own sources, on an emulator of the runtime and the libraries.
# Only `make test-cuda` builds and runs these.

enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

file(GLOB emulator_sources CONFIGURE_DEPENDS emulator/*.c)
add_library(cuda_emulator OBJECT ${emulator_sources})
target_link_libraries(cuda_emulator PRIVATE halfstep_cuda_host)

# Compiles `sources`, which are CUDA, as C++.
function(halfstep_emulated_kernels target)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} BEFORE PRIVATE emulator)
  target_link_libraries(${target} PRIVATE halfstep_cuda_host)
  target_compile_options(${target} PRIVATE -O1 -g1 -Wall -Wextra -Wshadow -Wno-unknown-pragmas
                         -Wno-missing-field-initializers -ffp-contract=off -fno-strict-aliasing
                         -fno-exceptions $<$<BOOL:${HALFSTEP_WERROR}>:-Werror>)
endfunction()

halfstep_emulated_kernels(cuda_emulated_kernels ${HALFSTEP_CUDA_KERNELS})
target_precompile_headers(cuda_emulated_kernels PRIVATE emulator/cuda_runtime.h)

# It has the real one's name, so HALFSTEP_PLUGIN_PATH can put it in that one's place.
add_library(cuda_emulated MODULE)
target_link_libraries(cuda_emulated PRIVATE halfstep_cuda_host cuda_emulator cuda_emulated_kernels)
set_target_properties(cuda_emulated PROPERTIES OUTPUT_NAME halfstep-cuda)

add_custom_target(cuda_tests)
add_dependencies(cuda_tests cuda_emulated test_ops test_scaler_scenarios halfstep_cli)

set(test_configurations CONFIGURATIONS Cuda)
set(emulated HALFSTEP_PLUGIN_PATH=${CMAKE_CURRENT_BINARY_DIR})
set(in_use HALFSTEP_TEST_COMMAND=set:${PROJECT_BINARY_DIR}/halfstep HALFSTEP_TEST_DEVICE=set:cuda
           HALFSTEP_EMULATOR_BYTES=set:268435456)
halfstep_test(cuda_ops "test_ops;--device;cuda:1;--quick"
              ENVIRONMENT_MODIFICATION HALFSTEP_EXACT_BLOCKS=set:1 ENVIRONMENT ${emulated})

halfstep_test(cuda_scaler test_scaler_scenarios ENVIRONMENT ${emulated})
set_property(TEST cuda_scaler PROPERTY ENVIRONMENT_MODIFICATION ${in_use})

# Asking for CUDA says what the machine lacks.
function(halfstep_lack name setting message)
  halfstep_test(cuda_lacks_${name} "halfstep_cli;train;--device;cuda" ENVIRONMENT ${emulated}
                ENVIRONMENT_MODIFICATION HALFSTEP_EMULATOR_${setting}
                PASS_REGULAR_EXPRESSION "CUDA is not available: ${message}")
endfunction()
halfstep_lack(driver DRIVER=set:0 "no NVIDIA driver")
halfstep_lack(new_driver DRIVER=set:11080 "the NVIDIA driver is for CUDA 11.8")
halfstep_lack(gpu GPUS=set:0 "the NVIDIA driver finds no GPU")

# The real cuDNN. To compile attention it must find a driver, and the toolkit's stub will do.
set(dnn ${PROJECT_SOURCE_DIR}/plugins/cuda/dnn)
add_executable(plan_graphs plan_graphs.c ${dnn}/graph.c ${dnn}/attention_graph.c
                           ${dnn}/convolution_graph.c ${dnn}/descriptors.c)
target_include_directories(plan_graphs PRIVATE
                           $<TARGET_PROPERTY:halfstep_cuda_host,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(plan_graphs SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS} ${CUDNN_INCLUDE_DIR})
target_link_libraries(plan_graphs PRIVATE ${CUDNN_LIBRARY} PkgConfig::CMOCKA)
# NVIDIA's libraries leak when they find no GPU. The emulated build watches these sources.
target_compile_options(plan_graphs PRIVATE -fno-sanitize=all)
target_link_options(plan_graphs PRIVATE -fno-sanitize=all)
add_dependencies(plan_graphs halfstep_generate)
add_dependencies(cuda_tests plan_graphs)
set(stub ${CMAKE_CURRENT_BINARY_DIR}/stub)
file(MAKE_DIRECTORY ${stub})
find_library(CUDA_STUB_DRIVER cuda PATHS ${CUDAToolkit_LIBRARY_DIR}/stubs NO_DEFAULT_PATH)
file(CREATE_LINK ${CUDA_STUB_DRIVER} ${stub}/libcuda.so.1 SYMBOLIC)
halfstep_test(cuda_plans plan_graphs ENVIRONMENT LD_LIBRARY_PATH=${stub}:${CUDAToolkit_LIBRARY_DIR})

add_custom_target(gpu_bundle_parts)
foreach(part halfstep_cuda halfstep_cli halfstep_python test_ops test_scaler_scenarios)
  if(TARGET ${part})
    add_dependencies(gpu_bundle_parts ${part})
  endif()
endforeach()

# Each test_*.c runs on the device "cuda", so on a GPU too.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_definitions(${name} PRIVATE "HALFSTEP_PATH=getenv(\"HALFSTEP_TEST_COMMAND\")")
  add_dependencies(cuda_tests ${name})
  add_dependencies(gpu_bundle_parts ${name})
  string(REGEX REPLACE "^test_" "" short_name ${name})
  halfstep_test(${short_name} ${name} ENVIRONMENT ${emulated})
  set_property(TEST ${short_name} PROPERTY ENVIRONMENT_MODIFICATION ${in_use})
endforeach()

# The conformance tests must catch a planted bug. It replaces `right` by `wrong` in a copy of the
# kernel file `file`, from which the copy of `compiled` is built into a plug-in of its own.
function(halfstep_planted name file right wrong compiled ops symptom)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(kernels ${PROJECT_SOURCE_DIR}/plugins/cuda/kernels)
  file(GLOB originals ${kernels}/*)
  add_custom_command(
    OUTPUT ${folder}/kernels/${compiled}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${kernels}/.. ${folder}
    COMMAND ${CMAKE_COMMAND} -DFILE=${folder}/kernels/${file} "-DRIGHT=${right}" "-DWRONG=${wrong}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake
    DEPENDS ${originals}
    VERBATIM)
  halfstep_emulated_kernels(${name}_kernels ${folder}/kernels/${compiled})
  set_target_properties(${name}_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  # Of two copies of an inline function the linker keeps the first.
  add_library(${name} MODULE $<TARGET_OBJECTS:${name}_kernels>
              "$<FILTER:$<TARGET_OBJECTS:cuda_emulated_kernels>,EXCLUDE,/${compiled}>")
  target_link_libraries(${name} PRIVATE halfstep_cuda_host cuda_emulator)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME halfstep-cuda LIBRARY_OUTPUT_DIRECTORY ${folder}
                                           LINKER_LANGUAGE CXX)
  add_dependencies(cuda_tests ${name})
  halfstep_test(cuda_catches_${name} "test_ops;--device;cuda;--quick;${ops}"
                ENVIRONMENT HALFSTEP_PLUGIN_PATH=${folder} PASS_REGULAR_EXPRESSION "${symptom}"
                ENVIRONMENT_MODIFICATION HALFSTEP_EXACT_BLOCKS=set:1)
endfunction()

if(HALFSTEP_SANITIZE MATCHES address)
  halfstep_planted(overrun exponents.cu "i < lesser(" "i <= lesser(" exponents.cu _count_exponents_
                   "heap-buffer-overflow")
  halfstep_planted(missing_barrier folds.cuh "__syncthreads()" "(void)0" gradients.cu get_total_norm
                   "FAILED  . get_total_norm")
endif()
