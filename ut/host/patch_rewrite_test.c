/* The edits that give a line of Ascend C another mode. */
#include "host/patch/rewrite.h"

#include <criterion/criterion.h>
#include <string.h>

#define KEEPS "AscendC::DivAlgo::PRECISION_1ULP_FTZ_FALSE"
#define CONFIG "static constexpr AscendC::DivConfig advisedDiv = {" KEEPS "};\n"

static aiv_arena arena;

static void tear_down(void) {
    aiv_arena_clear(&arena);
}

TestSuite(patch_rewrite, .fini = tear_down);

static mode_change at_line(int32_t line) {
    return (mode_change){line, AIV_MATH_DIV, AIV_PRECISION_1ULP_FTZ_FALSE, .for_float = true};
}

static const char *rewritten(const char *text, mode_change *change, bool is_for_950) {
    static const char header[] = "LocalTensor<float> member;";
    const rewrite_request request = {.source = {"", text, strlen(text)},
                                     .header = {"", header, strlen(header)},
                                     .is_for_950 = is_for_950,
                                     .changes = {&change, 1, 1}};
    return rewrite_modes(&arena, &request).bytes;
}

static void expect(const char *text, mode_change change, const char *part) {
    const char *result = rewritten(text, &change, true);
    cr_expect(change.obstacle == NULL && strstr(result, part) != NULL, "%s\nlacks\n%s", result,
              part);
}

Test(patch_rewrite, the_type_comes_from_the_call_a_declaration_or_the_compiler) {
    expect("{\nDiv<float>(a, b, c, n);", at_line(2),
           "{\n" CONFIG "AscendC::Div<float, advisedDiv>(a, b");
    expect("{ LocalTensor<float> z, a;\nDiv(a[8], b, c, n);", at_line(2), "Div<float, advisedDiv>");
    expect("{\nDiv(member, b, c, n);", at_line(2), "Div<float, advisedDiv>");
    expect("{ auto member = f();\nDiv(member, b, c, n);", at_line(2),
           "decltype(member.GetValue(0))");
    expect("f(LocalTensor<half> &a) {} g(LocalTensor<float> &a) {\nDiv(a, b, c, n);", at_line(2),
           "Div<AdvisedDivType, advisedDiv>");
    expect("{\nDiv(*p, b, c, n);", at_line(2), "decltype((*p).GetValue(0))");
}

Test(patch_rewrite, other_types_keep_the_shared_config) {
    expect("{\nDiv<T, Traits<A, B>::config>(a, b, c, n);", at_line(2),
           "IsSameType<T, float>::value\n        ? " KEEPS " : Traits<A, B>::config.algo};");
}

Test(patch_rewrite, a_call_with_repeats_takes_the_config_third) {
    expect("{\nDiv<float>(a, b, c, Min<int, int>(m, n));", at_line(2), "<float, advisedDiv>");
    expect("{\nDiv<float>(a, b, c, m < n, r > 1, p);", at_line(2), "<float, true, advisedDiv>");
    expect("{\nDiv<float, false, old>(a, b, c,\nm, r, p);", at_line(3),
           "<float, false, advisedDiv>");
}

Test(patch_rewrite, a_register_call_keeps_its_merge_mode) {
    mode_change change = {2, AIV_MATH_LN, AIV_PRECISION_1ULP_FTZ_FALSE, true, .for_float = true};
    expect(
        "{\nMicroAPI::Log<float, &old>(a, b, m);", change,
        "AscendC::MicroAPI::LogSpecificMode advisedLog = {\n    old.mrgMode, AscendC::LogAlgo::");
    change.algo = AIV_INTRINSIC;
    expect("{\nReg::Ln<float, &old>(a, b, m);", change, "{\nReg::Ln<float, old.mrgMode>(a, b, m);");
}

Test(patch_rewrite, two_calls_on_a_line_get_two_names) {
    expect("{\nDiv<float>(a, b, c, n); Div<float>(a, a, c, n);", at_line(2),
           "Div<float, advisedDiv2>(a, a");
}

Test(patch_rewrite, other_chips_keep_the_old_call) {
    mode_change change = at_line(2);
    cr_expect_str_eq(rewritten("{\nDiv<float>(a, b, c, n); f();\n}", &change, false),
                     "{\n#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 3510\n" CONFIG
                     "AscendC::Div<float, advisedDiv>(a, b, c, n);\n#else\n"
                     "Div<float>(a, b, c, n);\n#endif\nf();\n}");
}

Test(patch_rewrite, a_config_goes_only_with_its_last_use) {
    mode_change change = at_line(3);
    change.algo = AIV_INTRINSIC;
#define OLD "static constexpr DivConfig old = {X};\n"
#define CALL "Div<float, old>(a, b, c, n);\n"
    expect("void f() {\n" OLD CALL "}", change, "void f() {\nAscendC::Div<float>(a, b, c, n);\n}");
    expect("void f() {\n" OLD CALL CALL "}", change, OLD);
    expect("struct S {\n" OLD "void f() { " CALL "} };", change, OLD);
}

Test(patch_rewrite, what_is_no_plain_call_is_left) {
    static const char *const texts[] = {"{\nSigmoid(a, b, n);",       "{\nreturn Div(a, b, c, n);",
                                        "{\nTWICE(Div(a, b, c, n));", "{\nop.Div(a, b, c, n);",
                                        "{\n// Div(a, b, c, n);",     "{\nvoid Div(A a, B b, C c);",
                                        "{\nf();\nDiv(a, b, c, n);"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        mode_change change = at_line(2);
        cr_expect_str_eq(rewritten(texts[i], &change, true), texts[i]);
        cr_expect(change.obstacle != NULL, "%s", texts[i]);
    }
}
