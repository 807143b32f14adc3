# The scenarios run on threads in test_replicas, and on MPI in `make test-mpi`.

add_library(rank_scenarios OBJECT scenarios.c)
target_link_libraries(rank_scenarios PRIVATE test_support)
target_compile_options(rank_scenarios PRIVATE -O1)
target_sources(test_replicas PRIVATE $<TARGET_OBJECTS:rank_scenarios>)
add_dependencies(test_replicas rank_scenarios)

if(TARGET halfstep_mpi AND TARGET halfstep_cli)
  add_executable(rank_worker EXCLUDE_FROM_ALL worker.c)
  target_link_libraries(rank_worker PRIVATE rank_scenarios test_support)
  add_executable(test_mpi EXCLUDE_FROM_ALL test_mpi.c)
  target_link_libraries(test_mpi PRIVATE test_support)
  target_compile_definitions(test_mpi PRIVATE HALFSTEP_PATH="$<TARGET_FILE:halfstep_cli>"
                                              WORKER_PATH="$<TARGET_FILE:rank_worker>"
                                              EXAMPLE_PATH="$<TARGET_FILE:example_data_parallel>"
                                              ASYNC_DEVICE_PATH="$<TARGET_FILE:async_device>")
  add_dependencies(test_mpi halfstep_mpi halfstep_cli rank_worker example_data_parallel async_device)
  add_test(NAME test_mpi COMMAND test_mpi CONFIGURATIONS Mpi)
  set_tests_properties(test_mpi PROPERTIES TIMEOUT 600
                                           ENVIRONMENT HALFSTEP_PLUGIN_PATH=${PROJECT_BINARY_DIR})
endif()
