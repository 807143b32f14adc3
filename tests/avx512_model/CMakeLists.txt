# The AVX-512 kernels and their tests, on this folder's stand-ins for immintrin.h and sleef.h. These
# objects are linked before the library, and so take the place of its own.
#   cmake --build build --target avx512_model
#   ctest --test-dir build --build-config Model --tests-regex ^model_

add_library(model_flags INTERFACE)
target_include_directories(model_flags SYSTEM INTERFACE .)
target_compile_definitions(model_flags INTERFACE ISA_IS_AVX512)
# The optimizer takes minutes over vectors that are wider than the registers.
target_compile_options(model_flags INTERFACE ${HALFSTEP_FLAGS_avx2} -O0 -Wno-psabi)

add_library(model_kernels OBJECT ${kernel_sources} ${bf16_sources}
                                 ${HALFSTEP_GENERATED}/cpu_kernels.c)
target_link_libraries(model_kernels PRIVATE model_flags halfstep_internal)
add_dependencies(model_kernels halfstep_generate)

add_library(model_intrinsics OBJECT intrinsics.c)
target_compile_options(model_intrinsics PRIVATE ${HALFSTEP_FLAGS_avx2} -Wno-psabi)
target_link_libraries(model_intrinsics PRIVATE halfstep_internal)

add_library(model_backend OBJECT detection.c ${PROJECT_SOURCE_DIR}/src/cpu/backend.c)
target_compile_definitions(model_backend PRIVATE HAS_AVX512_KERNELS)
target_link_libraries(model_backend PRIVATE halfstep_internal)

add_custom_target(avx512_model)
function(model_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE model_kernels model_intrinsics model_backend test_support)
  target_link_options(${name} PRIVATE LINKER:--wrap=isa_supported)
  add_dependencies(avx512_model ${name})
endfunction()

set(test_configurations CONFIGURATIONS Model)

model_program(model_ops $<TARGET_OBJECTS:op_checks>)
halfstep_test(model_ops_avx512 "model_ops;--quick" ENVIRONMENT HALFSTEP_ISA=avx512)

add_library(model_main OBJECT ../isa/main.c)
target_compile_definitions(model_main PRIVATE TESTED_ISA="avx512")
target_link_libraries(model_main PRIVATE test_support)
foreach(source ${isa_sources})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE test_ model_ name ${name})
  model_program(${name} ${source})
  target_link_libraries(${name} PRIVATE model_flags model_main)
  halfstep_test(${name}_avx512 ${name})
endforeach()

halfstep_bf16_tests(model avx512 model_gemm model_ops)
