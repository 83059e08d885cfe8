#include "host/ttk/operators.h"

#include "host/base/suggest.h"

#include <string.h>

#define STATISTICS \
    { "mean_all", "invstd_all", "running_mean_out", "running_var_out" }
#define CONVOLUTION                                                              \
    {"input_size",     "filter_size", "strides",     "pads",     "dilations",    \
     "output_padding", "groups",      "data_format", "offset_x", "enable_hf32"}, \
        ttk_translate_convolution
#define BILINEAR \
    {"align_corners", "half_pixel_centers", "scales", "size", "dtype"}, ttk_translate_resize
#define LINEAR {"align_corners", "scale", "size"}, ttk_translate_resize

/* clang-format off */
static const ttk_operator operators[] = {
    {"div", "div", {"x", "y"}, {"z"}, {0}, NULL, NULL},
    {"real_div", "div", {"x", "y"}, {"z"}, {0}, NULL, NULL},
    {"sqrt", "sqrt", {"x"}, {"y"}, {0}, NULL, NULL},
    {"rsqrt", "rsqrt", {"x"}, {"y"}, {0}, NULL, NULL},
    {"reciprocal", "reciprocal", {"x"}, {"y"}, {0}, NULL, NULL},
    {"sync_batch_norm_gather_stats", "sync_batch_norm_gather_stats",
     {"total_sum", "total_square_sum", "sample_count", "running_mean", "running_var"},
     STATISTICS, {"momentum", "eps"}, NULL, NULL},
    {"sync_batch_norm_gather_stats_fused", "sync_batch_norm_gather_stats_fused",
     {"mean", "invstd", "counts", "running_mean", "running_var"},
     STATISTICS, {"momentum", "eps"}, NULL, NULL},
    {"max_pool3_d", "max_pool3d", {"x"}, {"y"},
     {"ksize", "strides", "dilation", "padding", "pads", "ceil_mode", "data_format"},
     ttk_translate_max_pool, "indices"},
    {"resize_bilinear_v2", "interpolate", {"x", ""}, {"y"}, BILINEAR, NULL},
    {"resize_bilinear_v2_grad", "interpolate_grad", {"grad_y", "x"}, {"grad_x"}, BILINEAR, NULL},
    {"resize_linear", "interpolate", {"x", ""}, {"y"}, LINEAR, NULL},
    {"resize_linear_grad", "interpolate_grad", {"grad_y", "x"}, {"grad_x"}, LINEAR, NULL},
    /* A convolution's input gradient is a transposed convolution. */
    {"conv3d_transpose_v2", "conv2d_transpose", {"", "x", "weight", "bias"}, {"y"},
     CONVOLUTION, NULL},
    {"conv3d_backprop_input_v2", "conv2d_transpose", {"", "weight", "x"}, {"y"},
     CONVOLUTION, NULL},
    {"conv3d_backprop_filter_v2", "conv2d_transpose_grad", {"grad_y", "", "x"}, {"grad_weight"},
     CONVOLUTION, "grad_x"},
    {0}};
/* clang-format on */

const ttk_operator *ttk_operator_find(const char *name) {
    const int32_t index = aiv_names_find(AIV_NAMES(operators), name);
    return index >= 0 && aiv_operator_find(operators[index].op) != NULL ? &operators[index] : NULL;
}

static ttk_tensor *find_among(ttk_tensors *tensors, const char *name) {
    for (size_t i = 0; i < tensors->count; ++i) {
        if (tensors->items[i].name != NULL && strcmp(tensors->items[i].name, name) == 0) {
            return &tensors->items[i];
        }
    }
    return NULL;
}

ttk_tensor *ttk_tensor_named(ttk_row *row, const char *name) {
    ttk_tensor *input = find_among(&row->inputs, name);
    return input != NULL ? input : find_among(&row->outputs, name);
}

static bool is_plain_format(const char *format) {
    static const char *const plain[] = {"ND", "NCL", "NCW", "NCHW", "NHWC", "NCDHW", "NDHWC", NULL};
    return AIV_FIND(plain, format) >= 0;
}

static bool name_tensors(ttk_row *row, ttk_tensors *tensors, const char *const *names,
                         const char *kind) {
    for (size_t i = 0; i < tensors->count; ++i) {
        ttk_tensor *tensor = &tensors->items[i];
        const char *name = i < TTK_MOST_NAMES ? names[i] : NULL;
        if (!tensor->tensor.present) {
            continue;
        }
        if (name == NULL) {
            return ttk_skip(row, "%s %zu is not supported", kind, i + 1);
        }
        if (!is_plain_format(tensor->format)) {
            return ttk_skip(row, "the format %s is not supported", tensor->format);
        }
        tensor->name = name[0] != '\0' ? name : NULL;
    }
    return true;
}

static bool check_dtype(ttk_row *row, const ttk_tensor *tensor, const ttk_tensor **first) {
    const aiv_dtype dtype = tensor->tensor.dtype;
    *first = *first != NULL ? *first : tensor;
    if ((AIV_DTYPE_BIT(dtype) & AIV_FLOATING) == 0) {
        return ttk_skip(row, "%s cannot be %s here", tensor->name, aiv_dtype_name(dtype));
    }
    return dtype == (*first)->tensor.dtype ||
           ttk_skip(row, "mixing %s and %s is not supported",
                    aiv_dtype_name((*first)->tensor.dtype), aiv_dtype_name(dtype));
}

/* Our operators have one floating dtype, apart from the inputs that declare their own. */
static bool check_dtypes(ttk_row *row, const aiv_operator *op) {
    const ttk_tensor *first = NULL;
    for (const aiv_input_spec *spec = op->inputs; spec->name != NULL; ++spec) {
        const ttk_tensor *input = find_among(&row->inputs, spec->name);
        if (input != NULL && spec->dtypes == 0 && !check_dtype(row, input, &first)) {
            return false;
        }
    }
    for (size_t i = 0; i < row->outputs.count; ++i) {
        const ttk_tensor *output = &row->outputs.items[i];
        if (output->name != NULL && output->has_dtype && !check_dtype(row, output, &first)) {
            return false;
        }
    }
    return true;
}

bool ttk_translate(ttk_row *row, const ttk_operator *mapping, const aiv_node **attrs) {
    for (size_t i = 0; i < row->attributes->count; ++i) {
        const char *key = row->attributes->keys[i]->text;
        if (aiv_names_find(AIV_NAMES(mapping->attributes), key) < 0) {
            return ttk_skip(row, "the attribute %s is not supported", key);
        }
    }
    aiv_node *translated = aiv_node_map(row->arena, row->at, TTK_MOST_NAMES);
    *attrs = mapping->translate != NULL ? translated : row->attributes;
    return name_tensors(row, &row->inputs, mapping->inputs, "input") &&
           name_tensors(row, &row->outputs, mapping->outputs, "output") &&
           check_dtypes(row, aiv_operator_find(mapping->op)) &&
           (mapping->translate == NULL || mapping->translate(row, translated));
}
