/* A test in this folder is compiled once per instruction set and linked with main.c. */
#ifndef TESTS_ISA_ENTRY_H
#define TESTS_ISA_ENTRY_H

/* Returns the number of tests that failed. */
int run_isa_tests(void);

#endif
