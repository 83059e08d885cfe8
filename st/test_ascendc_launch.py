"""How a folder's kernel is launched and how it dies, and the slips of a first run."""

import pytest
from test_build import definition, kernel

HOST = """#include "register/op_def_registry.h"
static ge::graphStatus Tile(gert::TilingContext *context) {
    *context->GetTilingData<int64_t>() = 0;
    context->SetTilingKey(*context->GetAttrs()->GetInt(0));
    context->SetBlockDim(*context->GetAttrs()->GetInt(1));
    return ge::GRAPH_SUCCESS;
}
namespace ops {
struct Probe : OpDef {
    explicit Probe(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("mode").AttrType(OPTIONAL).Int(0);
        Attr("blocks").AttrType(OPTIONAL).Int(1);
        AICore().SetTiling(Tile).AddConfig("ascend950");
    }
};
OP_ADD(Probe);
}
"""
# Each vector core writes 8 elements: x / 2, plus its block and a tenth of its place in the block.
BODY = """using namespace AscendC;
KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
GET_TILING_DATA_WITH_STRUCT(int64_t, zero, tiling);
TPipe pipe;
TBuf<> buffer;
pipe.InitBuffer(buffer, 64);
const LocalTensor<float> a = buffer.Get<float>();
GlobalTensor<float> xGm, yGm;
xGm.SetGlobalBuffer((__gm__ float *)x);
yGm.SetGlobalBuffer((__gm__ float *)y);
DataCopy(a, xGm, 8);
Duplicate(a[8], 2.0F, 8);
PipeBarrier<PIPE_ALL>();
Div(a, a, a[8], 8);
Adds(a, a, float(10 * (GetBlockIdx() / GetTaskRation()) + GetSubBlockIdx()), 8);
PipeBarrier<PIPE_ALL>();
DataCopy(yGm[8 * GetBlockIdx()], a, 8);
if (g_tilingKey == 1) SyncAll();
if (g_tilingKey == 2) *reinterpret_cast<volatile int *>(zero) = 1; // the crash
if (g_tilingKey == 3) DataCopy(a, xGm[64], 8);"""
SOURCE = kernel(body=BODY)


def launch(name, blocks=1, mode=0, x=2.0, **keys):
    y = [x / 2 + 10 * (core // 2) + core % 2 for core in range(2 * blocks) for _ in range(8)]
    return {
        "name": name,
        "attrs": {"mode": mode, "blocks": blocks},
        "inputs": {"x": {"shape": [8], "constant": x}},
        "expect": {"y": {"values": y, "max_ulp": 0}},
        **keys,
    }


def test_blocks_crashes_and_the_folders_ftz_option(aivsim):
    aivsim.write("probe/op_host/probe.cpp", HOST)
    aivsim.write("probe/op_kernel/probe.cpp", SOURCE)
    aivsim.write("probe/CMakeLists.txt", "add_ops_compile_options(ALL OPTIONS --cce-ftz=false)")
    cases = [
        launch("pairs", blocks=3, mode=1),
        launch("waves", blocks=100),
        launch("waves_that_wait", blocks=100, mode=1),
        launch("crash", mode=2),
        launch("far", mode=3),
        launch("subnormal", x=2.0**-130),
        launch("flushed", x=2.0**-130, precision={"ftz": True}),
    ]
    result = aivsim.run({"kernel": "probe", "cases": cases})
    by_name = {case["name"]: case for case in result.cases}
    passed = [name for name, status in result.statuses.items() if status == "passed"]
    assert passed == ["pairs", "waves", "subnormal"]
    assert "does not apply" not in result.stderr
    assert by_name["flushed"]["failure"] == "mismatch"
    assert by_name["waves_that_wait"]["findings"][0]["kind"] == "sync_all_mismatch"
    assert "src starts at byte 256 of the GM buffer 'x'" in by_name["far"]["findings"][0]["message"]
    line = SOURCE.count("\n", 0, SOURCE.index("the crash")) + 1
    assert by_name["crash"]["failure"] == "crash"
    alone = aivsim.run({"kernel": "probe", "cases": [launch("crash", mode=2)]}, "--threads", 1)
    assert f"probe.cpp:{line} on core 0" in alone.case["message"]


@pytest.fixture
def folder(aivsim):
    aivsim.write("probe/op_host/probe.cpp", definition())
    aivsim.write("probe/op_kernel/probe.cpp", kernel())


def test_a_folder_without_cases_points_to_the_other_commands(aivsim, folder):
    result = aivsim("run", "probe")
    assert result.code == 2
    assert "`aivsim test`" in result.stderr and "aivsim new" in result.stderr


@pytest.mark.parametrize("part", ["op_kernel", "op_host"])
def test_a_source_in_place_of_its_folder(aivsim, folder, part):
    result = aivsim.run({"kernel": f"probe/{part}/probe.cpp"})
    assert result.code == 2 and "name the operator's folder" in result.case["message"]


def test_a_compile_error_says_half(aivsim, folder):
    body = "half h = 1;\nh = x ? h : 0;\nAscendC::LocalTensor<bfloat16_t> t = h;"
    aivsim.write("probe/op_kernel/probe.cpp", kernel(body=body))
    said = aivsim("build", "probe").stdout
    assert "LocalTensor<bfloat16_t>" in said and "Float16" not in said
    assert "c ? x : half(0)" in said


def test_a_log_gets_a_line_about_a_long_compile(aivsim):
    slow = aivsim.write(
        "slow", '#!/bin/sh\ncase "$*" in *-MD*) sleep 7; exit 1;; esac\nexec c++ "$@"\n'
    )
    slow.chmod(0o755)
    aivsim.write("probe/op_host/probe.cpp", definition())
    result = aivsim("build", "probe", env={"CXX": str(slow)})
    assert result.stderr.startswith("aivsim: compiling [1/")
    assert "\r" not in result.stderr


def test_a_dtype_macro_can_be_pasted_together_by_a_helper(aivsim, folder):
    pasted = "#define JOIN(a, b) a##b\n#if JOIN(ORIG_DTYPE_, X) != DT_FLOAT16\n#error\n#endif"
    aivsim.write("probe/op_kernel/probe.cpp", kernel(before=pasted))
    assert aivsim("build", "probe").code == 0


def run_probe(aivsim, body, before="", **keys):
    aivsim.write("probe/op_host/probe.cpp", HOST)
    aivsim.write("probe/op_kernel/probe.cpp", kernel(before, body))
    return aivsim.run({"kernel": "probe", **keys})


def test_a_key_that_the_kernel_does_not_test_for_is_refused(aivsim):
    body = f"if (TILING_KEY_IS(0) || TILING_KEY_IS(FIRST)) {{\n{BODY}\n}}"
    cases = [launch("named", mode=1), launch("absent", mode=4)]
    result = run_probe(aivsim, body, "constexpr uint64_t FIRST = 1UL;", cases=cases)
    assert result.statuses == {"named": "passed", "absent": "error"}
    assert "no entry for the tiling key 4" in result.cases[1]["message"]


@pytest.mark.parametrize(
    "failure, keys", [("no_kernel", {"mode": 4}), ("no_blocks", {"blocks": 0})]
)
def test_hunt_blames_the_operator_for_a_plan_that_cannot_run(aivsim, failure, keys):
    aivsim.write("probe/op_host/probe.cpp", HOST)
    body = f"if (TILING_KEY_IS(0) || TILING_KEY_IS(FIRST)) {{\n{BODY}\n}}"
    aivsim.write("probe/op_kernel/probe.cpp", kernel("constexpr uint64_t FIRST = 1UL;", body))
    tensors = {"inputs": {"x": {"shape": [8], "constant": 2}}, "outputs": {"y": {"shape": [16]}}}
    aivsim.write("case.yaml", {"kernel": "probe", "attrs": keys, **tensors})
    result = aivsim.json("hunt", "case.yaml", "--count", 3)
    assert result.code == 1 and failure in result.stdout, result.stdout


def test_a_missing_return_stops_the_kernel_there(aivsim):
    case = run_probe(aivsim, "f();", "int f() {}", cases=[launch("a")]).case
    assert "perhaps for a missing `return`, at " in case["message"]
    assert "probe.cpp:2 on core" in case["message"]


def test_matmul_is_refused_as_the_cube_unit(aivsim):
    case = run_probe(aivsim, "TCubeTiling plan;", cases=[launch("a")]).case
    assert case["cause"] == "unsupported" and "the cube unit" in case["message"]
