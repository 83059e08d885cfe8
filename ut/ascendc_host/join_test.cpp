// Contexts, failures and template keys, on the operator of join.cpp.
#include "ut/ascendc_host/library.h"
#include "ut/ascendc_host/operators/own/join_tiling.h"

namespace {

using Keys = std::vector<uint64_t>;

struct JoinCall {
    explicit JoinCall(const Library &library, const char *action = "") {
        for (size_t i = 0; i < 5; i++) {
            attrs[i] = library->definition("Join", "ascend950")->attrs[i].value;
        }
        attrs[0].string = action;
    }

    int64_t axis_value = 1;
    host_tensor bias = Tensor(ge::DT_FLOAT, {7});
    host_tensor parts[2] = {Tensor(ge::DT_BF16, {2, 3}, &axis_value), Tensor(ge::DT_BF16, {2, 4})};
    host_tensor axis = Tensor(ge::DT_INT64, {}, &axis_value);
    host_tensor y = Tensor(ge::DT_FLOAT, {});
    host_argument inputs[3] = {{&bias, 0}, {parts, 2}, {&axis, 1}};
    host_argument output = {&y, 1};
    host_value attrs[5] = {};
    host_call call = {"Join", "ascend950", inputs, &output, attrs, 0, 0, false, false};
};

const JoinTiling &Seen(const host_tiling *tiling) {
    cr_assert_eq(tiling->outcome.status, HOST_OK, "%s", tiling->outcome.message);
    cr_assert_eq(tiling->data_size, sizeof(JoinTiling));
    return *static_cast<const JoinTiling *>(tiling->data);
}

void ExpectFailure(const host_tiling *tiling, host_status status, const char *message) {
    cr_assert_eq(tiling->outcome.status, status, "%s", tiling->outcome.message);
    cr_assert(Contains(tiling->outcome.message, message), "%s", tiling->outcome.message);
}

} // namespace

Test(host_context, inference_feeds_tiling_and_its_template_key) {
    Library library;
    JoinCall join(library);
    const host_inference &inferred = *library->infer(&join.call);
    cr_assert_eq(inferred.outcome.status, HOST_OK);
    const host_tensor &y = *inferred.outputs[0].tensors;
    cr_assert(y.dtype == ge::DT_BF16 && y.rank == 2 && y.dims[0] == 2 && y.dims[1] == 7);

    join.call.outputs = inferred.outputs;
    const host_tiling *tiling = library->tile(&join.call);
    cr_assert_eq(Seen(tiling).output_size, 14);
    cr_assert_eq(tiling->block_dim, 64);
    cr_assert_eq(tiling->key, 27 | 4 << 8 | 1 << 12); // 16 is the fifth value of UNROLL
    const host_template_choice &choice = *library->decode_key(tiling->key_template, tiling->key);
    cr_assert(choice.error == nullptr && choice.kernel_type == 4);
    cr_assert(Keys(choice.arguments, choice.arguments + 3) == Keys({27, 16, 1}));
    cr_assert_str_eq(choice.tiling_struct, "JoinTiling");
}

Test(host_context, an_absent_optional_input_takes_no_index) {
    Library library;
    JoinCall join(library);
    JoinTiling seen = Seen(library->tile(&join.call));
    cr_assert(!seen.has_bias && seen.present == 3 && seen.first_present_size == 6);
    join.inputs[0].count = 1;
    seen = Seen(library->tile(&join.call));
    cr_assert(seen.has_bias && seen.present == 4 && seen.first_present_size == 7);
    cr_assert(seen.parts == 2 && !seen.part_has_data);
}

Test(host_context, attributes_keep_their_values) {
    Library library;
    JoinCall join(library);
    const JoinTiling &seen = Seen(library->tile(&join.call));
    cr_assert(seen.flag && seen.last_size == int64_t{1} << 60 && seen.weight == 2.5F);
    cr_assert(seen.second_row == 3 && seen.hidden == 42);
    const host_attr_def &action = library->definition("Join", "ascend950")->attrs[0];
    cr_assert(action.required && !action.has_default && action.value.kind == HOST_ATTR_STRING);
}

Test(host_failure, a_refusal_keeps_each_error_once_with_its_place) {
    Library library;
    JoinCall join(library, "refuse");
    const host_tiling *tiling = library->tile(&join.call);
    ExpectFailure(tiling, HOST_REFUSED, "tiling function of Join returned GRAPH_PARAM_INVALID");
    const host_log_line *log = tiling->outcome.log;
    cr_assert(tiling->outcome.log_count == 2 && log[0].level == HOST_LOG_ERROR && log[0].line == 5);
    cr_assert_str_eq(log[0].file, "a:b.cpp");
    cr_assert_str_eq(log[0].text, "9 is [too] big");
    cr_assert_str_eq(log[1].text, "EZ0008: name = x, shape = 1, 2");
    cr_assert(Contains(log[1].file, "join.cpp"));

    join.call.verbose = true;
    cr_assert_str_eq(library->tile(&join.call)->outcome.log[0].text, "only with verbose");
}

Test(host_failure, faults_of_the_tiling_function_are_reported) {
    Library library;
    auto tile = [&](const char *action) {
        JoinCall join(library, action);
        return library->tile(&join.call);
    };
    ExpectFailure(tile("throw"), HOST_THREW, "no such row");
    ExpectFailure(tile("graph"), HOST_INVALID, "does not support ge::Operator::GetInputDesc");
    ExpectFailure(tile("overflow"), HOST_INVALID, "131073 bytes");
    ExpectFailure(tile("unlisted"), HOST_INVALID, "GET_TPL_TILING_KEY");
    cr_assert(Contains(tile("unlisted")->outcome.log[0].text, "does not list 5 for UNROLL"));
}

Test(host_failure, a_call_must_fit_the_definition) {
    Library library;
    JoinCall join(library);
    join.attrs[1].kind = HOST_ATTR_INT;
    ExpectFailure(library->tile(&join.call), HOST_INVALID, "flag is not of the kind");
    join.axis.data = nullptr;
    ExpectFailure(library->tile(&join.call), HOST_INVALID, "axis is value-dependent");
    join.inputs[2].count = 0;
    ExpectFailure(library->tile(&join.call), HOST_INVALID, "axis is required");
    join.call.type = "Lists";
    ExpectFailure(library->tile(&join.call), HOST_NOT_REGISTERED, "Lists has no tiling");
}

Test(host_registry, the_folders_own_registration_wins) {
    for (const char *folder : {UT_OPERATORS "/own", UT_OPERATORS "/own/../dependency"}) {
        Library library(folder);
        JoinCall join(library);
        bool is_rival = Contains(folder, "../dependency");
        cr_assert_eq(library->tile(&join.call)->key == 999, is_rival);
        cr_assert_eq(Contains(library->registrations("Join").tiling, "rival.cpp"), is_rival);
        cr_assert(Contains(library->registrations("Join").infer_shape, "join.cpp"));
    }
}

Test(host_template, only_selected_keys_decode) {
    Library library;
    const host_template *declared = library->template_at(0);
    cr_assert(library->template_at(1) == nullptr, "two sources include the one declaration");
    cr_assert(declared->params[0].input == 1 && declared->params[0].value_count == 3);
    size_t count = 0;
    const uint64_t *keys = library->selected_keys(declared, &count);
    cr_assert(Keys(keys, keys + count) == Keys({0x100, 0x200, 0x1401, 0x141b}));

    auto error = [&](uint64_t key) { return library->decode_key(declared, key)->error; };
    cr_assert(error(0x200) == nullptr);
    cr_assert(Contains(error(0x1200), "does not select T = 0, UNROLL = 3, ALIGNED = 1"));
    cr_assert(Contains(error(0x500), "no value of UNROLL"));
    cr_assert(Contains(error(0x2100), "more bits"));
}
