#include "support/programs.h"

#include <fcntl.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

pid_t program_start(char *const *words) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", flags, 0666);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", flags, 0666);
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, words[0], &actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

void program_finish(int status, pid_t child) {
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);

    /* A sanitizer exits with 1, as a run that fails on purpose does. */
    struct contents err = file_read("stderr");
    int outcome = WIFEXITED(ending) ? WEXITSTATUS(ending) : -WTERMSIG(ending);
    if (outcome != status || strstr(err.data, "Sanitizer") || strstr(err.data, "runtime error")) {
        fail_msg("expected exit status %d, got wait status %#x:\n%s", status, ending, err.data);
    }
    free(err.data);
}

void program_run(int status, char *const *words) {
    program_finish(status, program_start(words));
}

void expect_in_file(const char *path, const char *text) {
    struct contents contents = file_read(path);
    if (!strstr(contents.data, text)) {
        fail_msg("expected \"%s\" in:\n%s", text, contents.data);
    }
    free(contents.data);
}
