/* Kernels written to match the vendor's published timings, for judging the cycle estimate.
 * Usage: timings [ROW...]. Prints a line of JSON for each row and chip. */
#include <aivsim/aivsim.h>

#include <stdio.h>
#include <stdlib.h>

enum { ADD_COUNT = 8192 * 8192, LOAD_SIDE = 12288, CHIPS = 2 };

typedef struct workload {
    int32_t row;
    const char *title;
    aiv_kernel *kernel;
    aiv_dtype dtype;
    bool on_one_core;
    int64_t buffers;
    int64_t tile[CHIPS];     /* elements; for a load, of one burst */
    int64_t bursts;          /* of one load */
    aiv_algo algo;           /* of Div */
    double published[CHIPS]; /* microseconds; 0 where there is no figure */
} workload;

typedef struct job {
    const workload *work;
    int64_t tile;
} job;

typedef void tile_fn(aiv_core *core, const job *self, aiv_local z, const aiv_local in[2],
                     int64_t count);

/* The usual copy-in, compute, copy-out loop over a core's share. */
static void stream(aiv_core *core, const aiv_args *args, int32_t inputs, tile_fn *compute) {
    const job *self = args->tiling;
    const aiv_dtype dtype = self->work->dtype;
    const int64_t bytes = self->tile * aiv_dtype_bytes(dtype);
    aiv_queue in[2];
    for (int32_t i = 0; i < inputs; i++) {
        in[i] = aiv_init_queue(core, "in", AIV_VECIN, 1, self->work->buffers, bytes);
    }
    const aiv_queue out = aiv_init_queue(core, "out", AIV_VECOUT, 1, self->work->buffers, bytes);
    const aiv_split split = aiv_split_items(ADD_COUNT, aiv_get_block_num(core), 16, self->tile);
    const aiv_range mine = aiv_split_range(&split, aiv_get_block_idx(core));
    for (int64_t at = mine.begin; at < mine.end; at += self->tile) {
        const int64_t count = aiv_lesser(self->tile, mine.end - at);
        aiv_local tiles[2] = {0};
        for (int32_t i = 0; i < inputs; i++) {
            tiles[i] = aiv_alloc_tensor(core, in[i], dtype);
            aiv_data_copy(core, tiles[i], aiv_global_at(args->inputs[0], at), count);
            aiv_enque(core, in[i], tiles[i]);
        }
        for (int32_t i = 0; i < inputs; i++) {
            tiles[i] = aiv_deque(core, in[i]);
        }
        const aiv_local z = aiv_alloc_tensor(core, out, dtype);
        compute(core, self, z, tiles, count);
        for (int32_t i = 0; i < inputs; i++) {
            aiv_free_tensor(core, in[i], tiles[i]);
        }
        aiv_enque(core, out, z);
        aiv_data_copy(core, aiv_global_at(args->outputs[0], at), aiv_deque(core, out), count);
        aiv_free_tensor(core, out, z);
    }
}

static void add_tile(aiv_core *core, const job *self, aiv_local z, const aiv_local in[2],
                     int64_t count) {
    (void)self;
    aiv_add(core, z, in[0], in[1], count);
}

static void add_tile_by_scalars(aiv_core *core, const job *self, aiv_local z, const aiv_local in[2],
                                int64_t count) {
    (void)self;
    for (int64_t i = 0; i < count; i++) {
        aiv_set_value(core, z, i, aiv_get_value(core, in[0], i) + aiv_get_value(core, in[1], i));
    }
}

/* x / (1 + exp(-1.5958 * (x + 0.044715 * x^3))) */
static void gelu_tile(aiv_core *core, const job *self, aiv_local z, const aiv_local in[2],
                      int64_t count) {
    aiv_mul(core, z, in[0], in[0], count);
    aiv_mul(core, z, z, in[0], count);
    aiv_muls(core, z, z, 0.044715, count);
    aiv_add(core, z, z, in[0], count);
    aiv_muls(core, z, z, -1.595769, count);
    aiv_exp(core, z, z, count, aiv_site(NULL, AIV_INTRINSIC));
    aiv_adds(core, z, z, 1, count);
    aiv_div(core, z, in[0], z, count, aiv_site(NULL, self->work->algo));
}

static void div_tile(aiv_core *core, const job *self, aiv_local z, const aiv_local in[2],
                     int64_t count) {
    aiv_div(core, z, in[0], in[1], count, aiv_site(NULL, self->work->algo));
}

static void add(aiv_core *core, const aiv_args *args) {
    stream(core, args, 2, add_tile);
}

static void add_by_scalars(aiv_core *core, const aiv_args *args) {
    stream(core, args, 2, add_tile_by_scalars);
}

static void gelu(aiv_core *core, const aiv_args *args) {
    stream(core, args, 1, gelu_tile);
}

static void divide(aiv_core *core, const aiv_args *args) {
    stream(core, args, 2, div_tile);
}

/* Reads a square matrix into UB and drops it, a strip of rows to each core. */
static void load(aiv_core *core, const aiv_args *args) {
    const job *self = args->tiling;
    const int64_t bursts = self->work->bursts;
    const int64_t bytes = 2 * self->tile;
    const aiv_local tile = aiv_init_buffer(core, "tile", AIV_FLOAT16, bursts * bytes);
    const aiv_split split = aiv_split_items(LOAD_SIDE, aiv_get_block_num(core), bursts, bursts);
    const aiv_range rows = aiv_split_range(&split, aiv_get_block_idx(core));
    const aiv_data_copy_params params = {bursts, bytes, (int64_t)2 * LOAD_SIDE - bytes, 0};
    for (int64_t row = rows.begin; row < rows.end; row += bursts) {
        for (int64_t column = 0; column < LOAD_SIDE; column += self->tile) {
            aiv_data_copy_pad(core, tile, aiv_global_at(args->inputs[0], row * LOAD_SIDE + column),
                              params);
        }
    }
}

static const char *const chips[CHIPS] = {"ascend910b", "ascend950"};
static const int64_t cores[CHIPS] = {48, 64};

/* Rows 11 and 12 stand in for a kernel whose source and size are not published. */
static const workload workloads[] = {
    {1,
     "Add, 1 core, tiles of 4096",
     add,
     AIV_FLOAT16,
     true,
     1,
     {4096, 4096},
     0,
     0,
     {6909.6, 8924.0}},
    {2,
     "Add, all cores, tiles of 4096",
     add,
     AIV_FLOAT16,
     false,
     1,
     {4096, 4096},
     0,
     0,
     {306.58, 310.49}},
    {3, "Add, large tiles", add, AIV_FLOAT16, false, 1, {16384, 21760}, 0, 0, {268.5, 251.68}},
    {4,
     "As 3, double buffered",
     add,
     AIV_FLOAT16,
     false,
     2,
     {16256, 21120},
     0,
     0,
     {264.02, 247.67}},
    {5,
     "As 4, inputs bypass L2",
     add,
     AIV_FLOAT16,
     false,
     2,
     {16256, 21120},
     0,
     0,
     {184.52, 182.04}},
    {6,
     "Load, one 128 B burst a copy",
     load,
     AIV_FLOAT16,
     false,
     1,
     {64, 64},
     1,
     0,
     {564.84, 884.06}},
    {7, "Load, 64 bursts of 128 B", load, AIV_FLOAT16, false, 1, {64, 64}, 64, 0, {233.54, 208.64}},
    {8,
     "Load, 64 bursts of 2048 B",
     load,
     AIV_FLOAT16,
     false,
     1,
     {1024, 1024},
     64,
     0,
     {215.82, 188.52}},
    {9, "Gelu, tiles of 8192", gelu, AIV_FLOAT32, false, 2, {0, 8192}, 0, 0, {0, 351.53}},
    {10,
     "Add by scalar loop, 1 core",
     add_by_scalars,
     AIV_FLOAT16,
     true,
     1,
     {4096, 4096},
     0,
     0,
     {1239689, 1228475}},
    {11,
     "Div, PRECISION_0ULP_FTZ_TRUE",
     divide,
     AIV_FLOAT32,
     false,
     2,
     {0, 8192},
     0,
     AIV_PRECISION_0ULP_FTZ_TRUE,
     {0, 0}},
    {12,
     "Div, PRECISION_0ULP_FTZ_FALSE",
     divide,
     AIV_FLOAT32,
     false,
     2,
     {0, 8192},
     0,
     AIV_PRECISION_0ULP_FTZ_FALSE,
     {0, 0}},
};

/* Holds the largest tensor. Values do not affect the estimate, so it is left as zeros. */
static const size_t TENSOR_BYTES = (size_t)2 * LOAD_SIDE * LOAD_SIDE;

static bool estimate(aiv_sim *sim, const workload *work, int chip, void *const memory[2]) {
    const aiv_options options = {.device = aiv_device_find(chips[chip]), .no_check = true};
    const int64_t count = (int64_t)TENSOR_BYTES / aiv_dtype_bytes(work->dtype);
    const job self = {work, work->tile[chip]};
    (void)aiv_sim_begin(sim, &options);
    const aiv_global input = aiv_sim_bind(sim, "x", AIV_INPUT, work->dtype, memory[0], count);
    const aiv_global output = aiv_sim_bind(sim, "z", AIV_OUTPUT, work->dtype, memory[1], count);
    const aiv_launch launch = {.kernel = work->kernel,
                               .cores = work->on_one_core ? 1 : cores[chip],
                               .auto_sync = true,
                               .args = {.inputs = &input, .outputs = &output, .tiling = &self}};
    if (aiv_sim_launch(sim, &launch) != AIV_OK) {
        (void)fprintf(stderr, "row %d: %s\n", work->row, aiv_sim_message(sim));
        return false;
    }
    const aiv_estimate *result = aiv_sim_estimate(sim);
    const double microseconds = 1e6 * result->seconds;
    (void)printf("{\"row\": %d, \"title\": \"%s\", \"chip\": \"%s\", \"published\": %.2f, "
                 "\"estimate\": %.2f, \"vector\": %.2f}\n",
                 work->row, work->title, chips[chip], work->published[chip], microseconds,
                 microseconds * result->pipe_cycles[AIV_PIPE_V] / result->cycles);
    return true;
}

static bool is_wanted(int32_t row, char **words) {
    bool is_named = words[0] == NULL;
    for (; *words != NULL; words++) {
        is_named = is_named || strtol(*words, NULL, 10) == row;
    }
    return is_named;
}

int main(int count, char **words) {
    (void)count;
    void *const memory[2] = {calloc(TENSOR_BYTES, 1), calloc(TENSOR_BYTES, 1)};
    aiv_sim *sim = aiv_sim_create();
    bool is_fine = memory[0] != NULL && memory[1] != NULL && sim != NULL;
    for (size_t i = 0; is_fine && i < sizeof workloads / sizeof workloads[0]; i++) {
        for (int chip = 0; is_fine && chip < CHIPS; chip++) {
            if (workloads[i].tile[chip] > 0 && is_wanted(workloads[i].row, words + 1)) {
                is_fine = estimate(sim, &workloads[i], chip, memory);
            }
        }
    }
    aiv_sim_destroy(sim);
    free(memory[0]);
    free(memory[1]);
    return is_fine ? 0 : 1;
}
