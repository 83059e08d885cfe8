/* The products of a step, one row of x and one tap at a time.
 *
 * Through one tap, adjacent pixels of x meet pixels of y that are a stride apart. So a row stride
 * of the matrix instruction does the work of col2im (forward) or im2col (gradients) in place.
 * Pixels whose tap falls in the padding are left out: never clamped, nor multiplied by zero, which
 * an infinity would turn into NaN. */
#include "kernels/conv2d_transpose/step.h"

enum { MAX_REPEAT_STRIDE = 255 };

/* `count` pixels of x, the pixels of y that they meet, and the weights of that tap. */
typedef struct meeting {
    aiv_local x, y, weights;
    int64_t count;
    int64_t x_step, y_step;
} meeting;

static void multiply_matrices(aiv_core *core, const aiv_conv_pass *pass, const aiv_conv_step *step,
                              const meeting *at) {
    const int64_t in = aiv_length(step->along[AIV_CONV_IN_CHANNEL]);
    const int64_t out = aiv_length(step->along[AIV_CONV_OUT_CHANNEL]);
    const int64_t row = pass->weight_row;
    if (pass->result == AIV_CONV_Y) {
        aiv_mmad(
            core, at->y, at->x, at->weights,
            (aiv_mmad_params){at->count, out, in, at->y_step, at->x_step, row, .accumulate = true});
    } else if (pass->result == AIV_CONV_X) {
        aiv_mmad(
            core, at->x, at->y, at->weights,
            (aiv_mmad_params){at->count, in, out, at->x_step, at->y_step, row, .accumulate = true});
    } else {
        aiv_mmad(core, at->weights, at->x, at->y,
                 (aiv_mmad_params){in, out, at->count, row, at->x_step, at->y_step,
                                   .transpose_a = true, .accumulate = true});
    }
}

/* A repeat to a pixel, and a lane to a group. */
static void multiply_lanes(aiv_core *core, const aiv_conv_pass *pass, aiv_mask groups,
                           const meeting *at, aiv_local scratch) {
    const int64_t x = at->x_step / AIV_BLOCK_FLOATS;
    const int64_t y = at->count == 1 ? x : at->y_step / AIV_BLOCK_FLOATS;
    if (pass->result == AIV_CONV_Y) {
        aiv_mul_add_dst_repeat(core, at->y, at->x, at->weights, groups, at->count,
                               (aiv_binary_repeat_params){1, 1, 1, y, x, 0});
    } else if (pass->result == AIV_CONV_X) {
        aiv_mul_add_dst_repeat(core, at->x, at->y, at->weights, groups, at->count,
                               (aiv_binary_repeat_params){1, 1, 1, x, y, 0});
    } else {
        /* Add may read what an earlier repeat wrote; MulAddDst may not. */
        aiv_mul_repeat(core, scratch, at->x, at->y, groups, at->count,
                       (aiv_binary_repeat_params){1, 1, 1, x, x, y});
        aiv_add_repeat(core, at->weights, scratch, at->weights, groups, at->count,
                       (aiv_binary_repeat_params){1, 1, 1, 0, x, 0});
    }
}

static void multiply_depthwise(aiv_core *core, const aiv_conv_pass *pass, const aiv_conv_step *step,
                               meeting at, aiv_local scratch) {
    const aiv_mask groups = aiv_mask_lanes(aiv_length(step->along[AIV_CONV_GROUP]));
    const int64_t pixels = at.count;
    at.count = at.y_step / AIV_BLOCK_FLOATS > MAX_REPEAT_STRIDE ? 1 : pixels;
    for (int64_t done = 0; done < pixels; done += at.count) {
        multiply_lanes(core, pass, groups, &at, scratch);
        at.x = aiv_local_at(at.x, at.x_step);
        at.y = aiv_local_at(at.y, at.y_step);
    }
}

/* The rows or columns of the step's x that `tap` takes into the step's y. */
static aiv_range pixels_through(const aiv_conv_pass *pass, const aiv_conv_step *step, int side,
                                int64_t tap) {
    return aiv_windows_with_tap_in(&pass->geometry.window[side], step->pixels[AIV_CONV_X][side],
                                   tap, step->pixels[AIV_CONV_Y][side]);
}

static int64_t pixel_offset(const aiv_conv_pass *pass, const aiv_conv_step *step,
                            aiv_conv_operand operand, int64_t row, int64_t column) {
    const aiv_range *pixels = step->pixels[operand];
    return ((row - pixels[0].begin) * aiv_length(pixels[1]) + column - pixels[1].begin) *
           pass->tile[operand].pitch;
}

static int64_t tap_offset(const aiv_conv_pass *pass, const aiv_conv_step *step, int64_t tap_row,
                          int64_t tap_column) {
    const aiv_range *taps = &step->along[AIV_CONV_TAP_ROW];
    return ((tap_row - taps[0].begin) * aiv_length(taps[1]) + tap_column - taps[1].begin) *
           pass->tile[AIV_CONV_WEIGHT].pitch;
}

static meeting meeting_of(const aiv_conv_pass *pass, const aiv_conv_step *step,
                          const aiv_local *tiles, int64_t row, int64_t tap_row,
                          int64_t tap_column) {
    const aiv_window *window = pass->geometry.window;
    const aiv_range columns = pixels_through(pass, step, 1, tap_column);
    const int64_t count = aiv_length(columns);
    const int64_t y_row = aiv_window_position(&window[0], row, tap_row);
    const int64_t y_column =
        count == 0 ? 0 : aiv_window_position(&window[1], columns.begin, tap_column);
    return (meeting){
        aiv_local_at(tiles[AIV_CONV_X], pixel_offset(pass, step, AIV_CONV_X, row, columns.begin)),
        aiv_local_at(tiles[AIV_CONV_Y], pixel_offset(pass, step, AIV_CONV_Y, y_row, y_column)),
        aiv_local_at(tiles[AIV_CONV_WEIGHT], tap_offset(pass, step, tap_row, tap_column)),
        count,
        pass->tile[AIV_CONV_X].pitch,
        pass->tile[AIV_CONV_Y].pitch * (count == 1 ? 1 : window[1].stride)};
}

static void multiply_image(aiv_core *core, const aiv_conv_pass *pass, const aiv_conv_step *step,
                           const aiv_local *tiles, aiv_local scratch) {
    const aiv_range *taps = &step->along[AIV_CONV_TAP_ROW];
    for (int64_t tap_row = taps[0].begin; tap_row < taps[0].end; tap_row++) {
        const aiv_range rows = pixels_through(pass, step, 0, tap_row);
        for (int64_t row = rows.begin; row < rows.end; row++) {
            for (int64_t tap_column = taps[1].begin; tap_column < taps[1].end; tap_column++) {
                const meeting at = meeting_of(pass, step, tiles, row, tap_row, tap_column);
                if (pass->depthwise) {
                    multiply_depthwise(core, pass, step, at, scratch);
                } else if (at.count > 0) {
                    multiply_matrices(core, pass, step, &at);
                }
            }
        }
    }
}

static aiv_local image_in(const aiv_conv_pass *pass, const aiv_conv_step *step,
                          const aiv_local *tiles, aiv_conv_operand operand, int64_t image) {
    const aiv_range *pixels = step->pixels[operand];
    return aiv_local_at(tiles[operand], image * aiv_length(pixels[0]) * aiv_length(pixels[1]) *
                                            pass->tile[operand].pitch);
}

void aiv_conv_multiply(aiv_core *core, const aiv_conv_pass *pass, const aiv_conv_step *step,
                       const aiv_local tiles[AIV_CONV_OPERANDS], aiv_local scratch) {
    for (int64_t image = 0; image < aiv_length(step->along[AIV_CONV_IMAGE]); image++) {
        const aiv_local of_image[] = {image_in(pass, step, tiles, AIV_CONV_X, image),
                                      image_in(pass, step, tiles, AIV_CONV_Y, image),
                                      tiles[AIV_CONV_WEIGHT]};
        multiply_image(core, pass, step, of_image, scratch);
    }
}
