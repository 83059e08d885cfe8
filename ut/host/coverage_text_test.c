/* What coverage reads from a kernel's text: its statements, sites and tiling keys. */
#include "host/coverage/outline.h"
#include "host/toolchain/keys.h"

#include <criterion/criterion.h>
#include <string.h>

static aiv_arena arena;

static void tear_down(void) {
    aiv_arena_clear(&arena);
}

TestSuite(coverage_text, .fini = tear_down);

Test(coverage_text, only_statements_in_the_folders_functions_count) {
    static const char text[] = "# 1 \"/other/a.h\"\n"
                               "void g() { Exp(a, b, n); }\n"
                               "# 10 \"/op/\\303\\251.h\" 2\n"
                               "struct S { int member = f(); void Div(A a, B b, C c);\n"
                               "  void run() const {\n"
                               "    using T = decltype(f());\n"
                               "    Tensor x;\n"
                               "    for (int i = 0; i < n; i++) {\n"
                               "      Sqrt(x, x,\n"
                               "           n);\n"
                               "    }\n"
                               "    Params p = {1, 2};\n"
                               "  } };\n";
    const result_sources sources = outline_read(&arena, text, "/op");
    cr_assert_eq(sources.count, 1);
    const result_source *source = &sources.items[0];
    text_buffer found = {0};
    AIV_EACH(const result_statement, each, source->statements) {
        text_add(&arena, &found, "%d in %d-%d ", each->line, each->open, each->close);
    }
    AIV_EACH(const result_call, call, source->calls) {
        text_add(&arena, &found, "%s %d-%d", call->name, call->first, call->last);
    }
    cr_expect_str_eq(source->path, "/op/\303\251.h");
    cr_expect_str_eq(text_of(found), "15 in 14-17 18 in 11-19 Sqrt 15-16");
}

Test(coverage_text, a_key_is_known_by_its_value) {
    static const char text[] = "#define SMALL (101UL)\n"
                               "#define ALIAS LARGE\n"
                               "constexpr int LARGE = 0x10, SUM = LARGE + 1;\n"
                               "#define CASE(key) if (TILING_KEY_IS(key))\n"
                               "TILING_KEY_IS(SMALL) TILING_KEY_IS(ALIAS) TILING_KEY_IS(SUM)\n"
                               "TILING_KEY_IS(7) CASE(8)\n";
    source_file file = {.scanned = scan_source(&arena, text, strlen(text))};
    source_file *files[] = {&file};
    const source_unit unit = {.files = {files, 1, 1}};
    const word_list keys = keys_tested(&arena, &unit, "if (((cast(::g_tilingKey)) == (8)))");
    cr_expect_str_eq(list_joined(&arena, keys, ","), "101,SMALL,16,ALIAS,7,,8,");
}
