/* Running a program as a user would. */
#ifndef SUPPORT_PROGRAMS_H
#define SUPPORT_PROGRAMS_H

#include "support/files.h"

#include <sys/types.h>

/* Runs `words`, which start with the program's path and end with NULL, and fails the test unless it
 * exits with `status`. What it prints goes to the files "stdout" and "stderr". */
void program_run(int status, char *const *words);

/* The two halves of that. A negative `status` stands for death by that signal. */
pid_t program_start(char *const *words);
void program_finish(int status, pid_t child);

#define RUN_EXAMPLE(status, name, ...) \
    program_run(status, (char *[]){(EXAMPLES_PATH "/" name), __VA_ARGS__, NULL})

/* Fails the test unless the file holds `text`. */
void expect_in_file(const char *path, const char *text);

#endif
