# One program, whose own allocator fails on request; see sweep.h.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_out_of_memory ${sources})
target_link_libraries(test_out_of_memory PRIVATE test_support)
target_compile_options(test_out_of_memory PRIVATE -O1)
set_source_files_properties(allocations.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
foreach(function mmap block_allocate block_allocate_on object_new)
  target_link_options(test_out_of_memory PRIVATE LINKER:--wrap=${function})
endforeach()
halfstep_test(test_out_of_memory test_out_of_memory)
