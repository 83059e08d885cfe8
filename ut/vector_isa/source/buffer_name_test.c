#include "vector_isa/source/buffer_name.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

/* The name that the source's first line gives, or "" for none. */
static void expect_name(const char *source, const char *expected) {
    FILE *file = tmpfile();
    cr_assert(file != NULL && fputs(source, file) >= 0 && fflush(file) == 0);
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    char *name = aiv_read_buffer_name((aiv_source_line){path, 1});
    cr_expect_str_eq(name != NULL ? name : "", expected, "%s", source);
    free(name);
    (void)fclose(file);
}

Test(buffer_name, is_the_first_argument) {
    expect_name("  pipe->InitBuffer(this->inQueue, 2, bytes);\n", "inQueue");
    expect_name("  pipe.InitBuffer(\r\n      tmpBuf , bytes);\r\n", "tmpBuf");
    expect_name("  pipe.InitBuffer(queues[Index(i, 2)], 1, bytes);\n", "queues[Index(i, 2)]");
    expect_name("  PopStackBuffer<half, TPosition::LCM>(spare);", "spare");
}

Test(buffer_name, of_a_tensor_is_its_variable_whatever_follows) {
    expect_name("  auto tile = ub.Alloc<float>(8);\n  pipe.InitBuffer(other, 32);\n", "tile");
}

Test(buffer_name, is_left_out_where_it_is_unclear) {
    expect_name("  pipe.InitBuffer(a, 32); pipe.InitBuffer(b, 32);\n", "");
    expect_name("  pipe.InitBuffer(queues[\n\n", "");
}
