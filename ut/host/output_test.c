#include "host/base/input.h"
#include "host/base/output.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static char folder[] = "/tmp/aivsim-output-XXXXXX";
static aiv_output output;
static aiv_error error;
static aiv_arena arena;

static bool write_file(const char *path, const char *text) {
    cr_assert(aiv_output_open(&output, path, &error), "%s", error.message);
    (void)fputs(text, output.stream);
    return aiv_output_commit(&output, &error);
}

static const char *content(void) {
    aiv_text text;
    cr_assert(aiv_text_read(&arena, "file", &text, &error), "%s", error.message);
    return text.bytes;
}

static void set_up(void) {
    cr_assert(mkdtemp(folder) != NULL && chdir(folder) == 0);
    cr_assert(write_file("file", "old"));
}

/* Removing the folder fails if a temporary file was left in it. */
static void check_and_clean_up(void) {
    cr_expect(unlink("file") == 0 && rmdir(folder) == 0);
    aiv_arena_clear(&arena);
}

TestSuite(output, .init = set_up);

Test(output, changes_nothing_until_it_is_committed) {
    cr_assert(aiv_output_open(&output, "file", &error));
    cr_assert(fputs("new", output.stream) >= 0 && fflush(output.stream) == 0);
    cr_expect_str_eq(content(), "old");
    aiv_output_abandon(&output);
    cr_expect_str_eq(content(), "old");
    check_and_clean_up();
}

Test(output, a_failed_write_keeps_the_old_file) {
    struct rlimit before;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}), 0);
    const bool written = write_file("file", "more than four bytes");
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &before), 0);
    cr_expect(!written && strstr(error.message, "cannot write") != NULL);
    cr_expect_str_eq(content(), "old");
    check_and_clean_up();
}

Test(output, goes_through_a_symbolic_link) {
    cr_assert_eq(symlink("file", "link"), 0);
    cr_expect(write_file("link", "new"));
    cr_expect_str_eq(content(), "new");
    cr_expect_eq(unlink("link"), 0);
    check_and_clean_up();
}
