#include "tiling/ascendc/calls.h"

#include "tiling/ascendc/log.h"
#include "tiling/ascendc/node.h"
#include "tiling/ascendc/template_key.h"

#include <algorithm>

namespace aivsim::host {
namespace {

struct Inference {
    host_inference view = {};
    CallLog log;
    std::vector<host_tensor> tensors;
    std::vector<host_argument> outputs;
};

struct Tiling {
    host_tiling view = {};
    CallLog log;
    Plan plan;
};

const Definition &DefinitionFor(const host_call &call) {
    const Definition *def = FindDefinition(call.type, call.chip);
    if (def == nullptr) {
        throw Failure{HOST_INVALID, std::string("no OP_ADD defines ") + call.type};
    }
    if (def->view.error != nullptr) {
        throw Failure{HOST_INVALID, def->view.error};
    }
    return *def;
}

template <typename Context>
void Invoke(const char *step, ge::graphStatus (*function)(Context *), Node &node) {
    Context context(node);
    ge::graphStatus status = function(&context);
    if (status == ge::GRAPH_SUCCESS) {
        return;
    }
    std::string name = status == ge::GRAPH_FAILED          ? "GRAPH_FAILED"
                       : status == ge::GRAPH_PARAM_INVALID ? "GRAPH_PARAM_INVALID"
                                                           : std::to_string(status);
    throw Failure{HOST_REFUSED, std::string("the ") + step + " function of " +
                                    node.definition.view.type + " returned " + name};
}

void CopyFollowedShapes(Node &node) {
    const Definition &def = node.definition;
    for (size_t i = 0; i < def.view.output_count; i++) {
        const TensorDeclaration &output = def.tensors[def.view.input_count + i];
        const TensorDeclaration *leader = FindNamed(def.tensors, output.shape_follows);
        size_t input =
            leader != nullptr ? static_cast<size_t>(leader - def.tensors.data()) : SIZE_MAX;
        for (size_t member = 0; gert::Tensor *to = node.outputs.Member(i, member); member++) {
            const gert::Tensor *from = node.inputs.Member(input, member);
            if (from == nullptr) {
                throw Failure{HOST_INVALID, output.name + " follows " + output.shape_follows +
                                                ", which is not among the inputs"};
            }
            to->GetShape() = from->GetShape();
        }
    }
}

void CollectOutputs(Inference &result, const Tensors &outputs) {
    for (const gert::Tensor &output : outputs.present) {
        const gert::Shape &shape = output.GetOriginShape();
        if (shape.GetDimNum() > AIV_HOST_MAX_RANK) {
            throw Failure{HOST_INVALID, "InferShape gave an output more than 25 dimensions"};
        }
        host_tensor &tensor = result.tensors.emplace_back();
        tensor.dtype = output.GetDataType();
        tensor.format = output.GetStorageFormat();
        tensor.rank = shape.GetDimNum();
        std::copy_n(&shape[0], tensor.rank, tensor.dims);
    }
    for (const gert::AnchorInstanceInfo &run : outputs.declared) {
        result.outputs.push_back(
            {result.tensors.data() + run.GetInstanceStart(), run.GetInstanceNum()});
    }
    result.view.outputs = result.outputs.data();
}

void RunInference(Inference &result, const host_call &call) {
    const Definition &def = DefinitionFor(call);
    Node node(def, call, Step::kInference);
    if (def.functions.infer_dtype != nullptr) {
        Invoke("InferDataType", def.functions.infer_dtype->infer_dtype, node);
    }
    if (def.functions.infer_shape != nullptr) {
        Invoke("InferShape", def.functions.infer_shape->infer_shape, node);
    } else if (def.OutputShapesFollow()) {
        CopyFollowedShapes(node);
    }
    CollectOutputs(result, node.outputs);
    if (def.functions.infer_shape == nullptr && !def.OutputShapesFollow()) {
        throw Failure{HOST_NOT_REGISTERED, std::string(call.type) + " has no InferShape function"};
    }
}

void CollectPlan(host_tiling &view, const Plan &plan) {
    if (plan.data.GetDataSize() > Plan::kCapacity) {
        throw Failure{HOST_INVALID, "the tiling data has " +
                                        std::to_string(plan.data.GetDataSize()) +
                                        " bytes, but there is room for only 128 KiB"};
    }
    view.key = plan.key;
    view.block_dim = plan.block_dim;
    view.schedule_mode = plan.schedule_mode;
    view.local_memory_bytes = plan.local_memory_bytes;
    view.need_atomic = plan.need_atomic;
    view.workspaces = plan.workspaces;
    view.workspace_count = plan.workspace_count;
    view.data = plan.bytes;
    view.data_size = plan.data.GetDataSize();
    view.key_template = TakeUsedTemplate();
    if (view.key_template != nullptr && plan.key == UINT64_MAX) {
        throw Failure{HOST_INVALID, "GET_TPL_TILING_KEY could not make a key"};
    }
}

void RunTiling(Tiling &result, const host_call &call) {
    const Definition &def = DefinitionFor(call);
    if (def.functions.tiling == nullptr) {
        throw Failure{HOST_NOT_REGISTERED, std::string(call.type) + " has no tiling function"};
    }
    Node node(def, call, Step::kTiling);
    node.plan = &result.plan;
    TakeUsedTemplate();

    std::shared_ptr<void> compile_info;
    if (const Implementation *parse = def.functions.tiling_parse) {
        compile_info.reset(parse->create_info(), parse->destroy_info);
        node.compile_info = compile_info.get();
        if (parse->tiling_parse != nullptr) {
            Invoke("TilingParse", parse->tiling_parse, node);
        }
    }
    Invoke("tiling", def.functions.tiling->tiling, node);
    CollectPlan(result.view, result.plan);
}

// The previous result is freed only afterwards, because the call may point into it.
template <typename Result>
auto *Run(const host_call &call, void (*work)(Result &, const host_call &)) {
    static std::unique_ptr<Result> latest;
    auto result = std::make_unique<Result>();
    result->view.outcome = result->log.Run(call.verbose, [&] { work(*result, call); });
    latest = std::move(result);
    return &latest->view;
}

} // namespace

const host_inference *Infer(const host_call *call) {
    return Run(*call, RunInference);
}

const host_tiling *Tile(const host_call *call) {
    return Run(*call, RunTiling);
}

} // namespace aivsim::host
