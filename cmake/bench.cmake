# The benchmark's workers in C, which only `make bench` builds.

add_custom_target(halfstep_bench)
foreach(name add finetune gemm limits)
  add_executable(bench_${name} EXCLUDE_FROM_ALL bench/workers/${name}.c)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench)
  add_dependencies(halfstep_bench bench_${name})
endforeach()
target_link_libraries(bench_add PRIVATE halfstep)
target_link_libraries(bench_finetune PRIVATE halfstep)
target_link_libraries(bench_gemm PRIVATE halfstep m ${CMAKE_DL_LIBS})
target_link_libraries(bench_limits PRIVATE Threads::Threads)

foreach(linking shared static)
  add_executable(first_op_${linking} EXCLUDE_FROM_ALL bench/workers/first_op.c)
  set_target_properties(first_op_${linking} PROPERTIES RUNTIME_OUTPUT_DIRECTORY bench)
  add_dependencies(halfstep_bench first_op_${linking})
endforeach()
target_link_libraries(first_op_shared PRIVATE halfstep)
target_link_libraries(first_op_static PRIVATE halfstep_static)

# The limits are those of this processor, whichever instruction sets the library was built for.
target_compile_options(bench_limits PRIVATE -ffp-contract=fast)
if(NOT CMAKE_CROSSCOMPILING)
  target_compile_options(bench_limits PRIVATE -march=native)
endif()

add_dependencies(halfstep_bench halfstep_cli)
if(TARGET halfstep_mpi)
  add_dependencies(halfstep_bench halfstep_mpi)
endif()
if(HALFSTEP_PYTHON)
  add_dependencies(halfstep_bench halfstep_python)
endif()
