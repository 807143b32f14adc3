# The tests of threads, and those that `make test-threads` runs under TSan.

add_library(thread_checks OBJECT threads.c)
target_link_libraries(thread_checks PUBLIC test_support)
target_compile_options(thread_checks PRIVATE -O1)
add_executable(test_threads)
target_link_libraries(test_threads PRIVATE thread_checks)
halfstep_test(test_threads test_threads)

if(HALFSTEP_SANITIZE STREQUAL "thread")
  add_executable(test_threads_unpooled unpooled.c)
  target_link_libraries(test_threads_unpooled PRIVATE thread_checks)
  foreach(function block_allocate block_allocate_on block_free object_new object_release hst_release)
    target_link_options(test_threads_unpooled PRIVATE LINKER:--wrap=${function})
  endforeach()

  set(programs test_threads test_threads_unpooled test_registry_threads test_device_memory test_pool)
  add_custom_target(thread_tests DEPENDS ${programs})
  foreach(program ${programs})
    halfstep_test(tsan_${program} ${program} ENVIRONMENT TSAN_OPTIONS=halt_on_error=1)
  endforeach()
endif()
