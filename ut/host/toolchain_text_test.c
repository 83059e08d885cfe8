/* The toolchain's readers of C++, CMake and dependency files. */
#include "host/toolchain/cmake.h"
#include "host/toolchain/scan.h"
#include "host/toolchain/steps.h"

#include <criterion/criterion.h>
#include <string.h>

static aiv_arena arena;

static void tear_down(void) {
    aiv_arena_clear(&arena);
}

TestSuite(toolchain_text, .fini = tear_down);

static const char *includes_of(const char *text) {
    const scanned_source source = scan_source(&arena, text, strlen(text));
    text_buffer found = {0};
    for (size_t i = 0; i < source.includes.count; i++) {
        const scanned_include *include = &source.includes.items[i];
        text_add(&arena, &found, "%d:%.*s ", include->line, (int)(include->end - include->start),
                 text + include->start);
    }
    return text_of(found);
}

Test(toolchain_text, includes_are_found_where_a_compiler_finds_them) {
    static const char *const cases[][2] = {
        {"#include \"a.h\"\r\n  #  include<b//c.h>\r#include \"d\\e.h\"",
         "1:\"a.h\" 2:<b//c.h> 3:\"d\\e.h\" "},
        {"/* x\n*/ # /**/ include \\\r\n \"a.h\"", "3:\"a.h\" "},
        {"#if __has_include ( <a.h> ) && 1 < 2 > 0\n", "1:<a.h> "},
        {"// #include \"a.h\"\n/*\n#include \"b.h\" */", ""},
        {"// joined \\\n#include \"a.h\"\n", ""},
        {"auto s = R\"x(\n#include \"a.h\"\n)\"\n)x\";\n#include \"b.h\"", "5:\"b.h\" "},
        {"auto s = \"/*\\\"\"; char c = '\"';\n#include \"a.h\"", "2:\"a.h\" "},
        {"int n = 1'000; /*\n#include \"a.h\"\n*/", ""},
        {"#error don't\n#include \"a.h\"", "2:\"a.h\" "},
        {"#define X #include \"a.h\"\n#include \"open\n", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_str_eq(includes_of(cases[i][0]), cases[i][1], "case %zu", i);
    }
    cr_expect(scan_source(&arena, "#include NAME", 13).has_computed_include);
    cr_expect_not(scan_source(&arena, "#include <a>", 12).has_computed_include);
}

Test(toolchain_text, a_definition_differs_from_a_use) {
    cr_expect(scan_defines("int f(int (*g)(int))\n{", "f"));
    cr_expect(scan_defines("int A::f() const noexcept {", "f"));
    cr_expect(scan_defines("template <> int f<long>(long a) {", "f"));
    cr_expect(scan_defines("f::f(int a) : n(a) {}", "f"));
    cr_expect(scan_defines("const int A::f = 1;", "f"));
    cr_expect_not(scan_defines("int f(int);\nint g() { if (f(1)) { return ff(2); } }", "f"));
    cr_expect(scan_defines_struct("struct alignas(8) S : B {", "S"));
    cr_expect(scan_defines_struct("typedef struct { int n; } S;", "S"));
    cr_expect_not(scan_defines_struct("struct S; auto s = S{};", "S"));
    cr_expect_str_eq(scan_function_name(&arena, "__aicore__ void __attribute__((x)) add (int)"),
                     "add");
}

/* The arguments of each `f`, with a bar after each. */
static const char *arguments_of(const char *text) {
    cmake_script script = {0};
    text_buffer found = {0};
    cmake_set(&arena, &script, "CHIP", "a");
    cr_assert(cmake_read(&arena, &script, text));
    for (size_t i = 0; i < script.commands.count; i++) {
        const cmake_command *command = &script.commands.items[i];
        for (size_t j = 0; strcmp(command->name, "f") == 0 && j < command->arguments.count; j++) {
            text_add(&arena, &found, "%s|", command->arguments.items[j]);
        }
    }
    return text_of(found);
}

Test(toolchain_text, cmake_variables_and_branches_are_followed) {
    static const char *const cases[][2] = {
        {"F (a # b\r\n \"c d\" [=[e]]]=]) #[[ f(x)\n f(y) ]]", "a|c d|e]]|"},
        {"set(L a \"\" c)\nlist(APPEND L d)\nf(${L} ${NONE} x${CHIP})", "a||c|d|xa|"},
        {"set(a_b 1 CACHE STRING doc) f(${${CHIP}_b})", "1|"},
        {"if(\"${CHIP}\" STREQUAL b) f(1) elseif(CHIP STREQUAL a) f(2) else() f(3) endif() f(4)",
         "2|4|"},
        {"if(NOT CHIP STREQUAL a) if(X) f(1) else() f(2) endif() else() f(3) endif()", "3|"},
        {"set(L b a) if(${CHIP} IN_LIST L) f(1) else() f(2) endif()", "1|"},
        {"if(\"${UNKNOWN}\" STREQUAL a) f(1) else() f(2) endif()", "1|2|"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_str_eq(arguments_of(cases[i][0]), cases[i][1], "case %zu", i);
    }
}

Test(toolchain_text, cmake_variables_cannot_grow_without_end) {
    text_buffer text = {0};
    cmake_script script = {0};
    text_add(&arena, &text, "set(A 0123456789)\n");
    for (int i = 0; i < 64; i++) {
        text_add(&arena, &text, "set(A ${A}${A})\n");
    }
    cr_expect_not(cmake_read(&arena, &script, text.items));
}

Test(toolchain_text, dependency_files_keep_odd_names) {
    const word_list compiled =
        steps_read_dependencies(&arena, "product: a\\ b.h \\\n c$$\\#.h d.h\nd.h:\n", false);
    const word_list linked =
        steps_read_dependencies(&arena, "out.so: \\\n  a b.o \\\n  c.a\n\na b.o:\n", true);
    cr_expect_str_eq(list_joined(&arena, compiled, "|"), "a b.h|c$#.h|d.h");
    cr_expect_str_eq(list_joined(&arena, linked, "|"), "a b.o|c.a");
}
