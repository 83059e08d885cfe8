/* Results cross between processes whole, and running out of memory is an error. */
#include "host/result/transfer.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { OUTPUTS = 100 };

static char *sample_bytes(size_t *size) {
    case_result *r = result_create();
    result_fail(r, "mismatch", NULL, "it differs");
    for (int64_t i = 0; i < OUTPUTS; i++) {
        const char *name = aiv_arena_printf(&r->arena, "y[%d]", (int)i);
        *AIV_LIST_ADD(&r->arena, r->outputs) = (result_output){.name = name, .verdict.count = i};
    }
    *AIV_LIST_ADD(&r->arena, r->tiling.fields) =
        (result_field){"key", FIELD_UNSIGNED, .as_unsigned = UINT64_MAX};
    result_finding *finding = AIV_LIST_ADD(&r->arena, r->findings);
    *AIV_LIST_ADD(&r->arena, finding->stack) = (aiv_frame){{"caf\xE9.h", 7}, "Process"};
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    result_write(r, stream);
    cr_assert_eq(fclose(stream), 0);
    result_free(r);
    return bytes;
}

Test(result, crosses_with_its_lists_and_valid_texts) {
    size_t size = 0;
    char *bytes = sample_bytes(&size);
    case_result *r = result_read(bytes, size);
    free(bytes);
    cr_assert_not_null(r);
    cr_expect(r->status == STATUS_FAILED && r->repeat == NULL);
    cr_expect_str_eq(r->failure, "mismatch");
    cr_expect_eq(r->outputs.count, OUTPUTS);
    cr_expect_eq(result_find_output(r, "y[99]")->verdict.count, 99);
    cr_expect_str_eq(result_field_text(&r->arena, r->tiling.fields.items), "18446744073709551615");
    cr_expect_str_eq(r->findings.items[0].stack.items[0].at.file, "caf\uFFFD.h");
    cr_expect_str_eq(r->findings.items[0].stack.items[0].function, "Process");
    result_free(r);
}

Test(result, is_refused_if_it_is_cut_short) {
    size_t size = 0;
    char *bytes = sample_bytes(&size);
    for (size_t cut = 1; cut <= size; cut += cut < 200 ? 1 : 97) {
        cr_expect_null(result_read(bytes, size - cut), "without its last %zu bytes", cut);
    }
    free(bytes);
}

Test(result, shows_a_real_field_with_the_digits_that_matter) {
    aiv_arena arena = {0};
    result_field field = {"epsilon", FIELD_REAL, .as_real = (double)1e-5F};
    cr_expect_str_eq(result_field_text(&arena, &field), "1e-05");
    field.as_real = 1.0 / 3;
    cr_expect_str_eq(result_field_text(&arena, &field), "0.3333333333333333");
    aiv_arena_clear(&arena);
}

static void ask_too_much(void *arena) {
    (void)aiv_arena_allocate(arena, SIZE_MAX, 2);
}

static void survive_once(void *context) {
    aiv_arena arena = {0};
    aiv_error error;
    *(bool *)context = !aiv_try(ask_too_much, &arena, &error);
    ask_too_much(&arena);
}

Test(memory, running_out_is_an_error_of_the_innermost_try) {
    aiv_error error;
    bool survived = false;
    cr_expect_not(aiv_try(survive_once, &survived, &error));
    cr_expect(survived);
    cr_expect_str_eq(error.message, "out of memory");
}
