/* What a case holds for the keys that no built-in operator's run would show. */
#include "host/case/file.h"
#include "host/yaml/scalar.h"
#include "kernels/call/c_op.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static aiv_overrides overrides;
static aiv_case_file *file;
static aiv_error error;

static void clean_up(void) {
    aiv_case_file_close(file);
    aiv_overrides_free(&overrides);
}

TestSuite(case_keys, .fini = clean_up);

static aiv_case next_case(void) {
    aiv_case_entry entry;
    aiv_case c;
    cr_assert(aiv_case_file_next(file, &entry));
    cr_assert(aiv_case_file_load(file, &c, &error), "%s", error.message);
    return c;
}

static aiv_case first_case(const char *path, const char *text) {
    file = aiv_case_file_parse(path, text, strlen(text), &overrides, &error);
    cr_assert_not_null(file, "%s", error.message);
    return next_case();
}

Test(case_keys, paths_start_from_where_they_were_written) {
    cr_assert(aiv_overrides_add(&overrides, "inputs.y.file=mine.npy", &error));
    const aiv_case c = first_case(
        "suite/a.yaml", "kernel: {sources: [k.c, /abs/l.c], include: inc, defines: {N: 4}}\n"
                        "reference: {command: [python3, golden.py]}\n"
                        "inputs: {x: {file: data/x.npy}, y: {uniform: [0, 1]}}\n");
    static const char *const wanted[] = {"suite/a.yaml", "suite/k.c", "/abs/l.c",
                                         "suite/data/x.npy", "mine.npy"};
    cr_assert_eq(c.files.count, sizeof wanted / sizeof *wanted);
    for (size_t i = 0; i < c.files.count; ++i) {
        cr_expect_str_eq(c.files.items[i], wanted[i]);
    }
    cr_expect_null(c.files.items[c.files.count]);
    cr_expect_str_eq(c.kernel.include.items[0], "suite/inc");
    cr_expect_str_eq(c.kernel.defines.items[0], "N=4");
    cr_expect_str_eq(c.reference.folder, "suite");
    cr_expect_str_eq(c.reference.command.items[1], "golden.py");
}

Test(case_keys, a_site_keeps_the_dots_in_its_name) {
    cr_assert(aiv_overrides_add(&overrides, "precision.sites.div.c:31.error_model=random", &error));
    const aiv_case c =
        first_case("a.yaml", "op: div\nprecision: {sqrt: SqrtAlgo::intrinsic, ftz: False}");
    cr_assert_eq(c.options.rule_count, 2);
    cr_expect(c.options.no_ftz);
    cr_expect(c.options.rules[0].math == AIV_MATH_SQRT && c.options.rules[0].has_algo);
    cr_expect_str_eq(c.options.rules[1].site, "div.c:31");
    cr_expect(!c.options.rules[1].has_algo && c.options.rules[1].error_model == AIV_MODEL_RANDOM);
}

static const aiv_operator pad = {
    AIV_OPERATOR_HEADER, .name = "pad",
    .inputs = (const aiv_input_spec[]){{.name = "x"},
                                       {.name = "fill", .optional = true},
                                       {.name = "widths", .dtypes = AIV_DTYPE_BIT(AIV_INT64)},
                                       {0}},
    .outputs = (const aiv_output_spec[]){{.name = "y"}, {0}},
    .attrs = (const aiv_attr_spec[]){{.name = "wrap", .kind = AIV_ATTR_BOOL}, {0}}};

Test(case_keys, a_users_operator_takes_the_rows_of_its_name_by_position) {
    cr_assert(aiv_overrides_add(&overrides, "kernel=pad.c", &error));
    aiv_case c = first_case(
        "a.csv", "op_name;input_shapes;input_dtypes;output_shapes;attributes\n"
                 "pad;((3,), None, (2,));('fp16', 'fp16', 'int64');((8,),);"
                 "{'wrap': True, 'widths': [1, 9007199254740993], 'dynamic_shape': '[[-1]]'}\n"
                 "sqrt;((3,),);('fp32',);((3,),)\n");
    op_call call;
    cr_assert(aiv_case_bind(&c, c_op_define(aiv_case_pool(&c), &pad), &call, &error), "%s",
              error.message);
    const op_tensor *inputs = call.inputs.items;
    int64_t values[2];
    aiv_tensor widths = inputs[2].tensor;
    widths.data = values;
    cr_assert(aiv_case_fill(&c, &c.inputs.items[1], &widths, &error), "%s", error.message);
    cr_expect(inputs[0].tensor.dtype == AIV_FLOAT16 && !inputs[1].tensor.present);
    cr_expect_eq(values[1], 9007199254740993);
    cr_expect_eq(call.attrs[0].numbers[0], 1);
    cr_expect_eq(aiv_case_expectation(&c, 0)->rule.kind, RULE_CLOSE);

    c = next_case();
    cr_assert(c.ttk_row && c.kernel.sources.count == 1);
    cr_assert(aiv_case_file_load_builtin(file, &c, &error), "%s", error.message);
    cr_expect(!c.ttk_row && c.kernel.sources.count == 0 && c.skip == NULL);
    cr_expect_str_eq(c.inputs.items[0].name, "x");
}

Test(case_keys, numbers_take_every_usual_spelling) {
    static const struct {
        const char *text;
        double value;
    } good[] = {{"1e-5", 1e-5},         {"+1.", 1},        {"-.5", -0.5},
                {"1_000", 1000},        {"010", 10},       {"0x1F", 31},
                {"0o17", 15},           {"0b11", 3},       {"1E+3", 1000},
                {"0x1p-149", 0x1p-149}, {"inf", INFINITY}, {"-.Inf", -INFINITY}};
    static const char *const bad[] = {"", "-", "1e", "1,5", "0x", "1e999", "--1", "1 2", "1.5f"};
    double value = 0;
    for (size_t i = 0; i < sizeof good / sizeof *good; ++i) {
        cr_expect(aiv_parse_number(good[i].text, &value) && value == good[i].value, "%s",
                  good[i].text);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
        cr_expect_not(aiv_parse_number(bad[i], &value), "%s", bad[i]);
    }
    cr_expect(aiv_parse_number(".NaN", &value) && isnan(value));
    cr_expect(aiv_parse_number("-0", &value) && signbit(value));
}
