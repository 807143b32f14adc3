# Each test_*.c is one cmocka program. Its folder says how it is built and run:
#   unit/   once, against the static library
#   ops/    the same, but run once for each instruction set
#   isa/    compiled once for each instruction set, like the kernels
#   tools/  drives opgen, the halfstep command or an example as a user would

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Over a hundred programs link the whole library, which gold does in two thirds of the time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold HALFSTEP_HAS_GOLD)
if(HALFSTEP_HAS_GOLD AND NOT HALFSTEP_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=gold)
endif()

# The asynchronous test device sees only the public headers. It is a part of every test, and a
# plug-in too.
add_library(async_machine OBJECT device/kernels.c device/machine.c device/memory.c device/streams.c)
add_library(async_device MODULE device/plugin.c $<TARGET_OBJECTS:async_machine>)
set_target_properties(async_device PROPERTIES PREFIX "")
target_link_libraries(async_device PRIVATE Threads::Threads)
target_link_options(async_device PRIVATE LINKER:-Bsymbolic)
foreach(target async_machine async_device)
  target_include_directories(${target} PRIVATE ${HALFSTEP_PUBLIC_INCLUDES})
  add_dependencies(${target} halfstep_generate)
endforeach()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources} device/linked.c $<TARGET_OBJECTS:async_machine>)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
target_link_libraries(test_support PUBLIC halfstep_internal PkgConfig::CMOCKA PkgConfig::STB)
# A linker would leave this out of the archive, since nothing calls it.
add_library(eager_threads OBJECT eager_threads.c)
target_link_libraries(eager_threads PRIVATE halfstep_internal)
target_link_libraries(test_support INTERFACE $<TARGET_OBJECTS:eager_threads>)
add_dependencies(test_support eager_threads)

# Under an emulator, all layouts of all samples take minutes.
if(CMAKE_CROSSCOMPILING)
  set(ops_options --quick)
endif()

# A program exits with 77 when the machine lacks the instruction set.
function(halfstep_test name target)
  add_test(NAME ${name} COMMAND ${target} ${test_configurations})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ${ARGN})
  # The long ones start first, so that no core waits for them at the end.
  if(name MATCHES "^test_(ops_[a-z0-9_]*|limits|out_of_memory)$")
    set_tests_properties(${name} PROPERTIES COST 10)
  endif()
endfunction()

# A set's bf16 dot product changes only the matrix products.
function(halfstep_bf16_tests prefix isa gemm_program ops_program)
  halfstep_test(${prefix}_gemm_${isa}-bf16 "${gemm_program};${isa}-bf16")
  foreach(part mm matmul linear)
    halfstep_test(${prefix}_ops_${part}_${isa}-bf16 "${ops_program};${ops_options};*${part}*"
                  ENVIRONMENT HALFSTEP_ISA=${isa}-bf16)
  endforeach()
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/test_*.c tools/test_*.c)
foreach(source ${unit_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE -O0) # they take longer to compile than to run
  if(source MATCHES "/tools/test_[^/]*$")
    target_compile_definitions(${name} PRIVATE OPGEN_PATH="$<TARGET_FILE:halfstep_opgen>"
                                               EXAMPLES_PATH="${PROJECT_BINARY_DIR}/examples"
                                               SOURCE_PATH="${PROJECT_SOURCE_DIR}"
                                               HALFSTEP_PATH="${PROJECT_BINARY_DIR}/halfstep")
  endif()
  halfstep_test(${name} ${name})
endforeach()

if(TARGET halfstep_manual AND NOT CMAKE_CROSSCOMPILING)
  set(words ${CMAKE_CURRENT_SOURCE_DIR}/tools/test_manual.sh ${HALFSTEP_MANUAL})
  halfstep_test(test_manual "sh;${words};$<TARGET_FILE:halfstep_cli>")
endif()

if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(test_pool PRIVATE UNDER_EMULATOR)
endif()

# Samples cannot show stochastic rounding, so its tests run on every instruction set too.
foreach(isa ${HALFSTEP_ISAS})
  halfstep_test(test_embedding_bag_${isa} test_embedding_bag ENVIRONMENT HALFSTEP_ISA=${isa})
endforeach()

# Each file in plugins/ is a shared library that sees the public headers alone, and links nothing.
file(GLOB plugin_sources CONFIGURE_DEPENDS plugins/*.c)
foreach(source ${plugin_sources})
  get_filename_component(name ${source} NAME_WE)
  add_library(plugin_${name} MODULE ${source})
  target_include_directories(plugin_${name} PRIVATE ${HALFSTEP_PUBLIC_INCLUDES})
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                  LIBRARY_OUTPUT_DIRECTORY plugins)
  add_dependencies(plugin_${name} halfstep_generate)
  add_dependencies(test_plugin plugin_${name})
endforeach()
target_compile_definitions(test_plugin PRIVATE PLUGINS_PATH="${CMAKE_CURRENT_BINARY_DIR}/plugins")

target_compile_definitions(test_checkpoint_format
                           PRIVATE RELEASED_PATH="${CMAKE_CURRENT_SOURCE_DIR}/released")

# These call the command's own code for the hub, with no pauses and with libcurl missing at will.
file(GLOB hub_sources CONFIGURE_DEPENDS ../cli/hub*.c ../cli/digest.c ../cli/download_bar.c
     ../cli/interrupt.c ../cli/libcurl.c)
pkg_check_modules(CURL REQUIRED libcurl)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
add_library(hub_mock OBJECT hub/mock.c ${hub_sources})
target_include_directories(hub_mock PUBLIC ${PROJECT_SOURCE_DIR}/cli)
target_include_directories(hub_mock SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_link_libraries(hub_mock PUBLIC test_support PkgConfig::NETTLE)
target_link_options(hub_mock INTERFACE LINKER:--wrap=nanosleep LINKER:--wrap=dlopen)
target_link_libraries(test_hub PRIVATE hub_mock)
target_link_libraries(test_hub_network PRIVATE hub_mock)

add_subdirectory(out_of_memory)
add_subdirectory(threads)

file(GLOB op_test_sources CONFIGURE_DEPENDS ops/*.c)
if(op_test_sources)
  add_library(op_checks OBJECT ${op_test_sources})
  target_link_libraries(op_checks PRIVATE test_support)
  add_executable(test_ops)
  target_link_libraries(test_ops PRIVATE op_checks test_support)
  target_compile_definitions(op_checks PRIVATE SAMPLES_PATH="${CMAKE_CURRENT_SOURCE_DIR}/samples")
  foreach(isa ${HALFSTEP_ISAS})
    halfstep_test(test_ops_${isa} "test_ops;${ops_options}" ENVIRONMENT HALFSTEP_ISA=${isa})
  endforeach()
endif()

add_library(relu_devices MODULE plugins/relu_devices.c)
set_target_properties(relu_devices PROPERTIES PREFIX "")
target_include_directories(relu_devices PRIVATE ${HALFSTEP_PUBLIC_INCLUDES})
add_dependencies(relu_devices halfstep_generate)
target_compile_definitions(test_moving PRIVATE RELU_DEVICES_PATH="$<TARGET_FILE:relu_devices>")
target_compile_definitions(test_devices PRIVATE RELU_DEVICES_PATH="$<TARGET_FILE:relu_devices>"
                                                ASYNC_DEVICE_PATH="$<TARGET_FILE:async_device>"
                                                TEST_OPS_PATH="$<TARGET_FILE:test_ops>")
add_dependencies(test_moving relu_devices)
add_dependencies(test_devices relu_devices async_device test_ops)

foreach(device async:1 async_bare:0)
  string(REGEX REPLACE ":.*" "" backend ${device})
  halfstep_test(test_ops_${backend}
                "test_ops;--plugin;$<TARGET_FILE:async_device>;--device;${device};--quick")
endforeach()
# What this checks is the same code for every op, so those with "add" in their names stand for all.
halfstep_test(test_ops_plainest
              "test_ops;--plugin;$<TARGET_FILE:plugin_plainest>;--device;plainest;--quick;*add*")

file(GLOB isa_sources CONFIGURE_DEPENDS isa/test_*.c)
foreach(isa ${HALFSTEP_ISAS})
  add_library(isa_main_${isa} OBJECT isa/main.c)
  target_compile_definitions(isa_main_${isa} PRIVATE TESTED_ISA="${isa}")
  target_link_libraries(isa_main_${isa} PRIVATE test_support)
  foreach(source ${isa_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name}_${isa} ${source})
    halfstep_target_isa(${name}_${isa} ${isa})
    target_link_libraries(${name}_${isa} PRIVATE isa_main_${isa} test_support)
    halfstep_test(${name}_${isa} ${name}_${isa})
  endforeach()
  if(HALFSTEP_BF16_FLAGS_${isa})
    halfstep_bf16_tests(test ${isa} test_gemm_${isa} test_ops)
  endif()
endforeach()

add_subdirectory(fuzz)
add_subdirectory(ranks)

if(avx512 IN_LIST all_isas)
  add_subdirectory(avx512_model EXCLUDE_FROM_ALL)
endif()

if(TARGET halfstep_cuda_host)
  add_subdirectory(cuda EXCLUDE_FROM_ALL)
endif()
