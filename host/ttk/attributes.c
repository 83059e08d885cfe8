/* The vendor's attributes, turned into ours. */
#include "host/ttk/operators.h"
#include "host/yaml/fields.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { VOLUME_AXES = 3, VOLUME_RANK = 5, DEPTH_AXIS = 2, PAD_COUNT = 6, LARGEST = INT32_MAX };

static const aiv_node *attribute(const ttk_row *row, const char *key) {
    return aiv_node_get(row->attributes, key);
}

static bool read_integers(const ttk_row *row, const char *key, size_t first, int64_t *values,
                          size_t count) {
    const aiv_node *list = attribute(row, key);
    for (size_t i = 0; i < count; ++i) {
        if (!aiv_read_integer(ttk_entry(list, first + i), key, -LARGEST, LARGEST, &values[i],
                              row->error)) {
            return false;
        }
    }
    return true;
}

/* The D, H and W entries of a list of 1, 3 or 5. Those for N and C are ignored. */
static bool read_volume(const ttk_row *row, const char *key, bool channels_last,
                        int64_t values[VOLUME_AXES]) {
    const aiv_node *list = attribute(row, key);
    const size_t count = aiv_item_count(list);
    if (count > 1 && count != VOLUME_AXES && count != VOLUME_RANK) {
        return aiv_fail_wanted(row->error, list, key, "1, 3 or 5 numbers");
    }
    const size_t first = channels_last ? 1 : 2;
    return read_integers(row, key, count == VOLUME_RANK ? first : 0, values, VOLUME_AXES);
}

static bool copy_volume(const ttk_row *row, const char *key, bool channels_last, aiv_node *attrs,
                        const char *our_key) {
    int64_t values[VOLUME_AXES] = {0};
    if (!read_volume(row, key, channels_last, values)) {
        return false;
    }
    if (aiv_item_count(attribute(row, key)) > 0) {
        aiv_node_set(row->arena, attrs, our_key, ttk_integers(row, values, VOLUME_AXES));
    }
    return true;
}

bool ttk_translate_max_pool(ttk_row *row, aiv_node *attrs) {
    const char *format = "NDHWC";
    const char *padding = "CALCULATED";
    if (!aiv_read_text(attribute(row, "data_format"), "data_format", &format, row->error) ||
        !aiv_read_text(attribute(row, "padding"), "padding", &padding, row->error)) {
        return false;
    }
    const bool channels_last = strcasecmp(format, "NDHWC") == 0;
    const bool calculated = strcasecmp(padding, "CALCULATED") == 0;
    aiv_node_set(row->arena, attrs, "data_format", ttk_word(row, format));
    aiv_node_set(row->arena, attrs, "pad_mode", ttk_word(row, calculated ? "pad" : padding));
    if (calculated) {
        aiv_node_set(row->arena, attrs, "pad_list", attribute(row, "pads"));
        aiv_node_set(row->arena, attrs, "ceil_mode", attribute(row, "ceil_mode"));
    }
    return copy_volume(row, "ksize", channels_last, attrs, "kernel_size") &&
           copy_volume(row, "strides", channels_last, attrs, "strides") &&
           copy_volume(row, "dilation", channels_last, attrs, "dilation");
}

/* The vendor's operators take a size and a scale that need not agree; ours takes one of them. */
static bool set_size_or_scale(ttk_row *row, const int64_t *from, const int64_t *to, int32_t axes,
                              bool align_corners, aiv_node *attrs) {
    const aiv_node *scales = attribute(row, axes == 1 ? "scale" : "scales");
    aiv_node *factors = aiv_node_list(row->arena, row->at, (size_t)axes);
    bool sizes_decide = true;
    bool scales_agree = true;
    for (int32_t axis = 0; axis < axes; ++axis) {
        double scale = 0;
        if (!aiv_read_number(ttk_entry(scales, (size_t)axis), "a scale", &scale, row->error)) {
            return false;
        }
        sizes_decide &= align_corners || !(scale > 0) || from[axis] == to[axis];
        scales_agree &= floor((double)from[axis] * scale) == (double)to[axis];
        aiv_node_append(factors, ttk_number(row, scale));
    }
    aiv_node_set(row->arena, attrs, sizes_decide ? "size" : "scale_factor",
                 sizes_decide ? ttk_integers(row, to, axes) : factors);
    return sizes_decide || scales_agree ||
           ttk_skip(row, "a scale that does not give the output's size is not supported");
}

bool ttk_translate_resize(ttk_row *row, aiv_node *attrs) {
    const ttk_tensor *x = ttk_tensor_named(row, "x");
    const ttk_tensor *y = ttk_tensor_named(row, "grad_y");
    y = y != NULL ? y : ttk_tensor_named(row, "y");
    const int32_t axes = strstr(row->cells[TTK_OP]->text, "bilinear") != NULL ? 2 : 1;
    if (x == NULL || y == NULL || x->tensor.rank != axes + 2 || y->tensor.rank != axes + 2) {
        return aiv_fail(row->error, row->at, "the row needs both images' shapes, of rank %d",
                        axes + 2);
    }
    bool align_corners = false;
    bool half_pixel = axes == 1;
    if (!aiv_read_bool(attribute(row, "align_corners"), "align_corners", &align_corners,
                       row->error) ||
        !aiv_read_bool(attribute(row, "half_pixel_centers"), "half_pixel_centers", &half_pixel,
                       row->error)) {
        return false;
    }
    const bool channels_last = strcasecmp(x->format, "NHWC") == 0;
    const int32_t first = channels_last ? 1 : 2;
    aiv_node_set(row->arena, attrs, "mode", ttk_word(row, axes == 2 ? "bilinear" : "linear"));
    aiv_node_set(row->arena, attrs, "data_format", channels_last ? ttk_word(row, "NHWC") : NULL);
    aiv_node_set(row->arena, attrs, "align_corners", align_corners ? ttk_word(row, "true") : NULL);
    aiv_node_set(row->arena, attrs, "align_mode",
                 align_corners || half_pixel ? NULL : ttk_word(row, "1"));
    return set_size_or_scale(row, x->tensor.shape + first, y->tensor.shape + first, axes,
                             align_corners, attrs);
}

static bool drop_depth(ttk_row *row, ttk_tensor *volume) {
    if (volume == NULL || volume->tensor.rank != VOLUME_RANK) {
        return aiv_fail(row->error, row->at, "the row needs three shapes of rank 5");
    }
    int64_t *shape = volume->tensor.shape;
    if (strcasecmp(volume->format, "NDHWC") == 0 || shape[DEPTH_AXIS] != 1) {
        return ttk_skip(row, "3-D convolutions are supported only in NCDHW with a depth of 1");
    }
    memmove(shape + DEPTH_AXIS, shape + DEPTH_AXIS + 1, 2 * sizeof *shape);
    --volume->tensor.rank;
    return aiv_greater(shape[2], shape[3]) <= LARGEST || ttk_skip(row, "an axis is too long");
}

/* The weight's gradient does not depend on the weight, which our operator takes all the same. */
static void add_weight(ttk_row *row, const ttk_tensor *gradient) {
    ttk_tensor *filter_size = &row->inputs.items[1];
    *filter_size = *gradient;
    filter_size->name = "weight";
    filter_size->file = NULL;
}

static bool translate_window(ttk_row *row, const aiv_tensor *x, const aiv_tensor *weight,
                             const aiv_tensor *y, aiv_node *attrs) {
    int64_t strides[VOLUME_AXES] = {1, 1, 1};
    int64_t dilations[VOLUME_AXES] = {1, 1, 1};
    int64_t pads[PAD_COUNT] = {0};
    if (!read_volume(row, "strides", false, strides) ||
        !read_volume(row, "dilations", false, dilations) ||
        !read_integers(row, "pads", 0, pads, PAD_COUNT)) {
        return false;
    }
    int64_t extra[2];
    for (int64_t axis = 1; axis < VOLUME_AXES; ++axis) {
        const int64_t cropped = pads[2 * axis] + pads[2 * axis + 1];
        const int64_t span = (x->shape[axis + 1] - 1) * strides[axis];
        const int64_t reach = (weight->shape[axis + 1] - 1) * dilations[axis] + 1;
        extra[axis - 1] = y->shape[axis + 1] + cropped - span - reach;
    }
    aiv_node_set(row->arena, attrs, "stride", ttk_integers(row, strides + 1, 2));
    aiv_node_set(row->arena, attrs, "dilation", ttk_integers(row, dilations + 1, 2));
    aiv_node_set(row->arena, attrs, "padding", ttk_integers(row, pads + 2, 4));
    aiv_node_set(row->arena, attrs, "output_padding", ttk_integers(row, extra, 2));
    aiv_node_set(row->arena, attrs, "groups", attribute(row, "groups"));
    const bool plain = pads[0] == 0 && pads[1] == 0 && pads[2] >= 0;
    return plain || ttk_skip(row, "padding in depth, or left to the operator, is not supported");
}

bool ttk_translate_convolution(ttk_row *row, aiv_node *attrs) {
    bool reduced = false;
    int64_t offset = 0;
    if (!aiv_read_bool(attribute(row, "enable_hf32"), "enable_hf32", &reduced, row->error) ||
        !read_integers(row, "offset_x", 0, &offset, 1)) {
        return false;
    }
    if (reduced || offset != 0) {
        return ttk_skip(row, "enable_hf32 and offset_x are not supported");
    }
    ttk_tensor *gradient = ttk_tensor_named(row, "grad_weight");
    ttk_tensor *x = ttk_tensor_named(row, "x");
    ttk_tensor *weight = gradient != NULL ? gradient : ttk_tensor_named(row, "weight");
    ttk_tensor *y = ttk_tensor_named(row, gradient != NULL ? "grad_y" : "y");
    if (!drop_depth(row, x) || !drop_depth(row, weight) || !drop_depth(row, y)) {
        return false;
    }
    if (gradient != NULL) {
        add_weight(row, gradient);
    }
    return translate_window(row, &x->tensor, &weight->tensor, &y->tensor, attrs);
}
