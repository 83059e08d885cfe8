/* The index arithmetic of a step. */
#include "kernels/conv2d_transpose/step.h"

static aiv_range chunk_from(const aiv_conv_pass *pass, aiv_conv_axis axis, int64_t begin) {
    return (aiv_range){begin, aiv_lesser(begin + pass->chunk[axis], pass->extent[axis])};
}

static void find_pixels(const aiv_conv_pass *pass, aiv_conv_step *step) {
    for (int side = 0; side < 2; side++) {
        const aiv_window *window = &pass->geometry.window[side];
        const aiv_range own = step->along[AIV_CONV_ROW + side];
        const aiv_range taps = step->along[AIV_CONV_TAP_ROW + side];
        if (pass->result == AIV_CONV_Y) {
            const aiv_range all = {0, pass->geometry.in_size[side]};
            step->pixels[AIV_CONV_Y][side] = own;
            step->pixels[AIV_CONV_X][side] =
                (aiv_range){aiv_windows_with_tap_in(window, all, taps.end - 1, own).begin,
                            aiv_windows_with_tap_in(window, all, taps.begin, own).end};
        } else {
            step->pixels[AIV_CONV_X][side] = own;
            step->pixels[AIV_CONV_Y][side] = aiv_window_span(window, own, taps);
        }
    }
}

aiv_conv_step aiv_conv_first_step(const aiv_conv_pass *pass, int64_t index) {
    aiv_conv_step step;
    for (aiv_conv_axis axis = AIV_CONV_AXES; axis-- > 0;) {
        const int64_t chunks =
            aiv_conv_owns(pass, axis) ? aiv_ceil_div(pass->extent[axis], pass->chunk[axis]) : 1;
        step.along[axis] = chunk_from(pass, axis, index % chunks * pass->chunk[axis]);
        index /= chunks;
    }
    find_pixels(pass, &step);
    return step;
}

void aiv_conv_next_step(const aiv_conv_pass *pass, aiv_conv_step *step) {
    bool carry = true;
    for (aiv_conv_axis axis = AIV_CONV_AXES; carry && axis-- > 0;) {
        if (!aiv_conv_owns(pass, axis)) {
            carry = step->along[axis].end == pass->extent[axis];
            step->along[axis] = chunk_from(pass, axis, carry ? 0 : step->along[axis].end);
        }
    }
    find_pixels(pass, step);
}

bool aiv_conv_step_is_empty(const aiv_conv_step *step) {
    bool empty = false;
    for (int side = 0; side < 2; side++) {
        empty = empty || aiv_length(step->pixels[AIV_CONV_X][side]) <= 0 ||
                aiv_length(step->pixels[AIV_CONV_Y][side]) <= 0;
    }
    return empty;
}

static aiv_conv_box image_box(const aiv_conv_pass *pass, const aiv_conv_step *step,
                              aiv_conv_operand operand) {
    const aiv_conv_geometry *shape = &pass->geometry;
    const aiv_conv_tile *tile = &pass->tile[operand];
    const bool is_x = operand == AIV_CONV_X;
    const aiv_conv_axis own_channel = is_x ? AIV_CONV_IN_CHANNEL : AIV_CONV_OUT_CHANNEL;
    const int64_t height = is_x ? shape->in_size[0] : shape->window[0].size;
    const int64_t width = is_x ? shape->in_size[1] : shape->window[1].size;
    const int64_t per_group = pass->extent[own_channel];
    const int64_t channels = shape->groups * per_group;
    const int64_t channel_step = shape->channels_last ? 1 : height * width;
    const int64_t pixel_step = shape->channels_last ? channels : 1;
    const int64_t channel =
        step->along[AIV_CONV_GROUP].begin * per_group + step->along[own_channel].begin;
    const aiv_range rows = step->pixels[operand][0];
    const aiv_range columns = step->pixels[operand][1];
    const aiv_range images = step->along[AIV_CONV_IMAGE];
    const int64_t image_step = channels * height * width;
    const int64_t row_floats = aiv_length(columns) * tile->pitch;
    return (aiv_conv_box){
        .gm_offset = images.begin * image_step + channel * channel_step +
                     (rows.begin * width + columns.begin) * pixel_step,
        .lanes = aiv_length(step->along[tile->lanes]),
        .lane_gm_step = channel_step * (pass->depthwise ? per_group : 1),
        .runs = {{aiv_length(columns), pixel_step, tile->pitch},
                 {aiv_length(rows), width * pixel_step, row_floats},
                 {aiv_length(images), image_step, aiv_length(rows) * row_floats}}};
}

static aiv_conv_box weight_box(const aiv_conv_pass *pass, const aiv_conv_step *step) {
    const aiv_conv_tile *tile = &pass->tile[AIV_CONV_WEIGHT];
    const aiv_conv_axis other =
        pass->result == AIV_CONV_X ? AIV_CONV_OUT_CHANNEL : AIV_CONV_IN_CHANNEL;
    /* The first five axes are those of the weights in GM. */
    int64_t gm_step[AIV_CONV_TAP_COLUMN + 1];
    int64_t gm_offset = 0;
    int64_t size = 1;
    for (int axis = AIV_CONV_TAP_COLUMN; axis >= 0; axis--) {
        gm_step[axis] = size;
        gm_offset += step->along[axis].begin * size;
        size *= pass->extent[axis];
    }

    const int64_t tap_columns = aiv_length(step->along[AIV_CONV_TAP_COLUMN]);
    const int64_t tap_rows = aiv_length(step->along[AIV_CONV_TAP_ROW]);
    return (aiv_conv_box){
        .gm_offset = gm_offset,
        .lanes = aiv_length(step->along[tile->lanes]),
        .lane_gm_step = gm_step[tile->lanes],
        .runs = {{tap_columns, 1, tile->pitch},
                 {tap_rows, gm_step[AIV_CONV_TAP_ROW], tap_columns * tile->pitch},
                 {aiv_length(step->along[other]), gm_step[other], pass->weight_row}}};
}

aiv_conv_box aiv_conv_box_of(const aiv_conv_pass *pass, const aiv_conv_step *step,
                             aiv_conv_operand operand) {
    return operand == AIV_CONV_WEIGHT ? weight_box(pass, step) : image_box(pass, step, operand);
}
