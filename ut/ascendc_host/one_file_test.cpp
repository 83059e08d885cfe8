// Definitions, the platform and BEGIN_TILING_DATA_DEF, on the operators of one_file.cpp.
#include "ut/ascendc_host/library.h"

namespace {

using Codes = std::vector<int32_t>;

struct ScaleTiling {
    bool flag;
    int16_t mode;
    uint64_t ub;
    uint8_t marks[3];
    alignas(8) uint32_t length;
    alignas(8) float scale;
};

struct ScaleCall {
    host_tensor x = Tensor(ge::DT_FLOAT, {3, 5});
    host_argument argument = {&x, 1};
    float scale = 2;
    host_value attr = {HOST_ATTR_FLOAT, 1, nullptr, &scale, nullptr, nullptr};
    host_call call = {"Scale", "ascend910b", &argument, &argument, &attr, 0, 0, false, false};
};

const ScaleTiling &DataOf(const host_tiling *tiling) {
    cr_assert_eq(tiling->outcome.status, HOST_OK, "%s", tiling->outcome.message);
    cr_assert_eq(tiling->data_size, sizeof(ScaleTiling));
    return *static_cast<const ScaleTiling *>(tiling->data);
}

} // namespace

Test(host_definition, a_chip_changes_only_what_it_declares) {
    Library library;
    const host_op_def &common = *library->definition("Scale", "ascend910b");
    const host_op_def &changed = *library->definition("Scale", "ascend950");
    cr_assert(common.has_chip && changed.has_chip && common.chip_count == 2);
    cr_assert(common.column_count == 2 && common.setting_count == 0);
    cr_assert_eq(common.outputs[0].dtypes[1], ge::DT_FLOAT16);
    cr_assert_eq(changed.outputs[0].dtypes[1], ge::DT_BOOL);
    cr_assert_eq(changed.inputs[0].formats[1], ge::FORMAT_NCHW);
    cr_assert_eq(changed.setting_count, 1);
    cr_assert_str_eq(changed.settings[0].value, "scale_apt");
    cr_assert(!library->definition("Scale", "ascend310p")->has_chip);
    cr_assert(library->definition("Missing", "ascend950") == nullptr);
}

Test(host_definition, an_output_keeps_its_namesake_and_initial_values) {
    Library library;
    const host_op_def &def = *library->definition("Scale", "ascend910b");
    const host_init_value *values = def.outputs[0].init_values;
    cr_assert(def.outputs[0].same_as_input == 0 && !def.inputs[0].init_values[0].is_set);
    cr_assert(values[0].is_set && values[0].is_float && values[0].real == 1.5);
    cr_assert(values[1].is_set && !values[1].is_float && values[1].integer == -3);
    cr_assert(!def.attrs[0].required && def.attrs[0].value.floats[0] == 0.25F);
}

Test(host_definition, lists_multiply_the_columns) {
    Library library;
    const host_op_def &def = *library->definition("Lists", "ascend950");
    cr_assert_eq(def.column_count, 8);
    auto all = [](const int32_t *codes) { return Codes(codes, codes + 8); };
    cr_assert(all(def.inputs[0].dtypes) == Codes({0, 0, 0, 0, 1, 1, 1, 1}));
    cr_assert(all(def.inputs[1].dtypes) == Codes({3, 3, 9, 9, 3, 3, 9, 9}));
    cr_assert(all(def.inputs[2].dtypes) == all(def.inputs[1].dtypes));
    cr_assert(all(def.outputs[0].dtypes) == all(def.inputs[0].dtypes));
    cr_assert(all(def.outputs[0].formats) == Codes({0, 1, 0, 1, 0, 1, 0, 1}));
    cr_assert(all(def.inputs[0].formats) == Codes(8, ge::FORMAT_ND));
    cr_assert(library->registrations("Lists").infer_shape == nullptr);
}

Test(host_definition, uneven_columns_are_an_error) {
    Library library;
    cr_assert_str_eq(library->definition("Uneven", "ascend950")->error,
                     "y has 1 dtypes, but x has 2");
}

Test(host_inference, follow_gives_the_shape) {
    Library library;
    ScaleCall scale;
    host_tensor unknown = Tensor(ge::DT_FLOAT, {});
    host_argument output = {&unknown, 1};
    scale.call.outputs = &output;
    const host_inference &result = *library->infer(&scale.call);
    cr_assert_eq(result.outcome.status, HOST_OK);
    cr_assert(result.outputs[0].tensors->rank == 2 && result.outputs[0].tensors->dims[1] == 5);
    cr_assert(Contains(library->registrations("Scale").infer_shape, "one_file.cpp"));
}

Test(host_platform, gives_each_chips_numbers_unless_told_otherwise) {
    Library library;
    ScaleCall scale;
    const host_tiling *tiling = library->tile(&scale.call);
    cr_assert(DataOf(tiling).ub == 196352 && tiling->block_dim == 48 && tiling->key == 2201);
    cr_assert(tiling->workspace_count == 1 && tiling->workspaces[0] == 16 << 20);
    cr_assert_eq(tiling->schedule_mode, 1);

    scale.call.chip = "ascend950";
    tiling = library->tile(&scale.call);
    cr_assert(DataOf(tiling).ub == 253952 && tiling->block_dim == 64 && tiling->key == 3510);
    cr_assert_eq(tiling->workspaces[0], (16 << 20) + 256);

    scale.call.chip = "ascend910b";
    scale.call.vector_cores = 3;
    scale.call.ub_bytes = 4096;
    tiling = library->tile(&scale.call);
    cr_assert(DataOf(tiling).ub == 4096 && tiling->block_dim == 3);
}

Test(host_tiling_def, saving_and_writing_in_place_give_the_same_fields) {
    Library library;
    ScaleCall scale;
    for (const host_tensor &x : {Tensor(ge::DT_FLOAT, {3, 5}), Tensor(ge::DT_FLOAT, {15})}) {
        scale.x = x;
        const ScaleTiling &data = DataOf(library->tile(&scale.call));
        cr_assert(data.flag && data.mode == 1 && data.length == 15 && data.scale == 2);
        cr_assert(data.marks[1] == 8 && data.marks[2] == 9);
    }
}

Test(host_tiling_def, lists_the_fields_where_they_are_written) {
    Library library;
    const host_struct *layout = library->struct_for_key("Scale", 1);
    const size_t offsets[] = {0, 2, 8, 16, 24, 32};
    const char *const types[] = {"bool", "int16_t", "uint64_t", "uint8_t", "Tail", "float"};
    cr_assert(layout->size == 40 && layout->field_count == 6);
    for (size_t i = 0; i < 6; i++) {
        cr_assert_eq(layout->fields[i].offset, offsets[i]);
        cr_assert_str_eq(layout->fields[i].type, types[i]);
    }
    const host_struct *tail = layout->fields[4].nested;
    cr_assert(layout->fields[3].count == 3 && tail->size == 8);
    cr_assert(library->struct_for_key("Scale", 7) == tail);
    cr_assert(library->struct_at(0) == tail && library->struct_at(1) == layout);
    cr_assert(library->struct_at(2) == nullptr && library->struct_for_key("Join", 7) == nullptr);
    cr_assert_str_eq(library->struct_registration_at(1, &layout), "Scale_7");
}

Test(host_library, unloading_resets_static_variables) {
    ScaleCall scale;
    for (int load = 0; load < 2; load++) {
        Library library;
        cr_assert_eq(DataOf(library->tile(&scale.call)).marks[0], 1);
        cr_assert_eq(DataOf(library->tile(&scale.call)).marks[0], 2);
    }
}
