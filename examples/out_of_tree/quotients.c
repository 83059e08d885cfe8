/* libaivsim without the program: launches a kernel on the caller's arrays, and counts the quotients
 * in which the 950's default Div differs from this machine's. It is valid C and C++. */
#include <aivsim/aivsim.h>

#include <stdio.h>

enum { COUNT = 1024 };

static void divide(aiv_core *core, const aiv_args *args) {
    const int64_t bytes = COUNT * aiv_dtype_bytes(AIV_FLOAT32);
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, bytes);
    const aiv_local divisor = aiv_init_buffer(core, "divisor", AIV_FLOAT32, bytes);
    aiv_data_copy(core, x, args->inputs[0], COUNT);
    aiv_duplicate(core, divisor, 3.3F, COUNT);
    aiv_set_wait_flag(core, AIV_MTE2_V);
    aiv_div(core, x, x, divisor, COUNT, aiv_site("quotient", AIV_INTRINSIC));
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, args->outputs[0], x, COUNT);
}

static aiv_status run(aiv_sim *sim, float *x, float *y) {
    aiv_sim_begin(sim, NULL);
    const aiv_global input = aiv_sim_bind(sim, "x", AIV_INPUT, AIV_FLOAT32, x, COUNT);
    const aiv_global output = aiv_sim_bind(sim, "y", AIV_OUTPUT, AIV_FLOAT32, y, COUNT);
    const aiv_launch launch = {divide, 1, 0, true, {&input, &output, {{0, 0}}, NULL}};
    aiv_sim_launch(sim, &launch);
    return aiv_sim_end(sim);
}

int main(void) {
    static float x[COUNT];
    static float y[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = (float)(i + 1);
    }
    aiv_sim *sim = aiv_sim_create();
    if (sim == NULL || run(sim, x, y) != AIV_OK) {
        (void)fprintf(stderr, "%s\n", sim == NULL ? "out of memory" : aiv_sim_message(sim));
        aiv_sim_destroy(sim);
        return 1;
    }
    int different = 0;
    for (int i = 0; i < COUNT; i++) {
        different += y[i] != x[i] / 3.3F ? 1 : 0;
    }
    (void)printf("%d of %d quotients differ from IEEE division\n", different, COUNT);
    aiv_sim_destroy(sim);
    return different > 0 && different < COUNT / 4 ? 0 : 1;
}
