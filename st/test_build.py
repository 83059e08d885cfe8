"""aivsim build: what it finds, what it reports, and when it builds again."""

import json
import os
import shutil
import subprocess
import time

import pytest

DEFINITION = """#include "register/op_def_registry.h"
namespace ops {
struct TYPE : OpDef {
    explicit TYPE(const char *name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        AICore().AddConfig("ascend950");
        AICore().SetTiling([](gert::TilingContext *) { return ge::GRAPH_SUCCESS; });
    }
};
OP_ADD(TYPE);
}
"""
ENTRY = "__global__ __aicore__ void NAME(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)"


def definition(name="Probe", has_tiling=True):
    lines = DEFINITION.replace("TYPE", name).splitlines(keepends=True)
    return "".join(line for line in lines if has_tiling or "SetTiling" not in line)


def kernel(before="", body="", name="probe"):
    return f'#include "kernel_operator.h"\n{before}\n{ENTRY.replace("NAME", name)} {{\n{body}\n}}\n'


def tiling(before="", body="return 0;", name="Probe"):
    return (
        f'#include "register/op_impl_registry.h"\n{before}\n'
        f"static ge::graphStatus tile(gert::TilingContext *) {{ {body} }}\n"
        f"IMPL_OP_OPTILING({name}).Tiling(tile);\n"
    )


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return os.environ.get("AIVSIM_CACHE") or str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def build(aivsim, cache):
    """Writes files, and builds. The result's `text` has both streams, with paths made relative."""

    def run(files, *args, **env):
        for name, text in files.items():
            aivsim.write(name, text)
        result = aivsim("build", "--verbose", *args, env={"AIVSIM_CACHE": cache, **env})
        result.text = (result.stderr + result.stdout).replace(f"{aivsim.folder.resolve()}/", "")
        return result

    return run


def settle():
    """A build is not recorded as a whole while its files' times may still hide a change."""
    time.sleep(0.05)


SMALL = {"probe/op_host/probe.cpp": definition(), "probe/op_kernel/probe.cpp": kernel()}
OP = "repo/group/probe"
MODULE = {
    "repo/CMakeLists.txt": "project(ops)",
    f"{OP}/CMakeLists.txt": "add_all_modules_sources(OPTYPE probe DEPENDENCIES helper)",
    f"{OP}/op_host/probe_def.cpp": definition(has_tiling=False),
    f"{OP}/op_host/probe_tiling.cpp": tiling(),
    f"{OP}/op_kernel/probe.cpp": kernel(),
    "repo/group/helper/CMakeLists.txt": "add_all_modules_sources()",
    "repo/group/helper/op_kernel/helper.cpp": "",
    "repo/far/other/CMakeLists.txt": "add_all_modules_sources()",
    "repo/far/other/op_kernel/other.cpp": "",
}
WRONG = "#error the wrong file"


def test_the_default_tiling_may_be_registered_at_file_scope(build):
    before = "struct Plan { int rows; };\nREGISTER_TILING_DEFAULT(Plan);"
    body = "GET_TILING_DATA(plan, tiling); static_assert(sizeof(plan.rows) == 4);"
    result = build({**SMALL, "probe/op_kernel/probe.cpp": kernel(before, body)}, "probe")
    assert result.code == 0, result.text


def test_includes_are_searched_in_order(build):
    right = {
        "own.h": f"{OP}/op_kernel/deep/own.h",
        "of_helper.h": "repo/group/helper/op_kernel/of_helper.h",
        "../inc/shared.h": "repo/common/inc/op_kernel/shared.h",
        "both.h": "repo/common/op_kernel/both.h",
        "util/named.h": "base 库/include/util/named.h",
        "../other/staged.h": "repo/far/other/op_kernel/staged.h",
        "by_chip.h": "repo/common/arch35/by_chip.h",
        "given.h": "given/given.h",
    }
    wrong = [
        "repo/group/helper/op_kernel/own.h",
        "repo/common/of_helper.h",
        "repo/far/other/op_kernel/inc/shared.h",
        "repo/common/op_host/both.h",
        "repo/common/util/named.h",
        "repo/experimental/far/other/op_kernel/staged.h",
        "repo/common/arch22/by_chip.h",
        f"{OP}/op_kernel/deep/given.h",
        f"{OP}/tests/of_helper.h",
    ]
    source = "".join(f'#include "{name}"\n' for name in right)
    source += '#ifdef NEVER\n#include "nowhere.h"\n#endif\n'
    source += '#if __has_include("nowhere.h") || !__has_include("own.h")\n#error\n#endif\n'
    files = {
        **MODULE,
        **dict.fromkeys(wrong, WRONG),
        **dict.fromkeys(right.values(), ""),
        "repo/experimental/far/other/op_kernel/other.cpp": "",
        # One spelling means another file to each of these.
        f"{OP}/op_kernel/probe.cpp": kernel(source + '#include "mine.h"', "mine(); theirs();"),
        f"{OP}/op_kernel/deep/mine.h": "\ufeffinline void mine() {}\r\n",
        "repo/far/other/op_kernel/staged.h": '#include "mine.h"\n#include "base.h"',
        f"{OP}/op_kernel/base.h": WRONG,
        "repo/common/op_kernel/base.h": "",
        "repo/far/other/op_kernel/deep/mine.h": "inline void theirs() {}",
    }
    result = build(files, OP, "--include", "given", AIVSIM_SEARCH=":base 库")
    assert result.code == 0, result.text
    for name, path in list(right.items())[:-1]:
        assert f'"{name}" is {path}\n' in result.text


def test_include_folders_in_the_flags_and_a_shared_library(aivsim, build):
    aivsim.write("lib/extra.c", "int extra(void) { return 0; }")
    command = ["cc", "-shared", "-fPIC", "-Wl,-soname,libextra.so", "extra.c", "-o", "libextra.so"]
    subprocess.run(command, cwd=aivsim.folder / "lib", check=True)
    files = {
        **MODULE,
        f"{OP}/op_host/probe_tiling.cpp": tiling("#include <outer.h>", "return extra();"),
        "lib/outer.h": '#include "inner.h"',
        "repo/common/inner.h": 'extern "C" int extra();',
    }
    result = build(files, OP, "--source", "lib/libextra.so", CXXFLAGS="-I lib")
    assert result.code == 0, result.text
    assert 'lib/outer.h:1: "inner.h" is repo/common/inner.h' in result.text


def test_a_tie_and_a_missing_header_are_reported(build):
    files = {
        **MODULE,
        f"{OP}/op_kernel/probe.cpp": kernel('#include "twin.h"'),
        "repo/a/twin.h": "// a",
        "repo/b/twin.h": "// b",
    }
    result = build(files, OP)
    assert result.code == 1
    assert f'{OP}/op_kernel/probe.cpp:2: "twin.h" could be any of these files' in result.text
    assert "repo/a/twin.h" in result.text and "repo/b/twin.h" in result.text

    result = build({f"{OP}/op_kernel/probe.cpp": kernel('#include "log/none.h"')}, OP)
    assert 'probe.cpp:2: cannot find the header "log/none.h"' in result.text
    assert f"Searched, leaving out tests: {OP}, repo." in result.text and "--search" in result.text


def test_sources_come_from_settings_symbols_and_registrations(build):
    cmake = """set(CHIPS ascend910b ascend950)
        set(FOLDERS old new)
        add_all_modules_sources(COMPUTE_UNIT ${CHIPS} TILING_DIR ${FOLDERS} DEPENDENCIES helper)
        add_kernel_sources(KERNEL_SRC old.cpp COMPUTE_UNITS ascend910b AUTO_SYNC true)
        add_kernel_sources(KERNEL_SRC new/entry.cpp COMPUTE_UNITS ascend950)"""
    config = [
        {"name": "Probe", "auto_sync": {"ascend950": False}, "compile_options": ["-DFROM_JSON=3"]}
    ]
    files = {
        **MODULE,
        f"{OP}/CMakeLists.txt": cmake,
        "repo/scripts/ascendc_config.json": json.dumps(config),
        f"{OP}/op_host/probe_tiling.cpp": "",
        f"{OP}/op_host/old/probe_tiling.cpp": WRONG,
        f"{OP}/op_host/new/probe_tiling.cpp": "",
        f"{OP}/op_host/op_api/probe_tiling.cpp": WRONG,
        f"{OP}/op_kernel/probe.cpp": WRONG,
        f"{OP}/op_kernel/new/entry.cpp": kernel("static_assert(FROM_JSON == 3);"),
        "repo/group/helper/op_host/helper_tiling.cpp": WRONG,
        "repo/far/other/op_host/other_tiling.cpp": tiling(
            "namespace lib { int rows(long); }", "return lib::rows(1);"
        ),
        "repo/far/other/op_host/variant_tiling.cpp": "",
        "base/rows.cpp": '#include "alias.h"\nnamespace lib { int rows(long) { return half(); } }',
        "base/alias.h": "namespace lib { struct tag { operator int(); }; using half = tag; }",
        "base/alias.cpp": '#include "alias.h"\n'
        "namespace lib { half::operator int() { return 0; } }",
        "base/inline.cpp": "namespace lib { inline int rows(long) { return 0; } auto p = rows; }",
        f"{OP}/op_graph/probe_graph_infer.cpp": '#include "register/op_impl_registry.h"\n'
        "IMPL_OP(Probe).InferShape([](gert::InferShapeContext *) { return ge::GRAPH_SUCCESS; });",
        "base/overload.cpp": "namespace lib { int rows(char) { return 0; } }",
    }
    result = build(files, OP)
    assert result.code == 1 and "no source defines" in result.text
    assert "lib::rows(long)" in result.text and "--search" in result.text

    result = build({}, OP, "--search", "base")
    assert result.code == 0, result.text
    for line in (
        f"{OP}/op_host/new/probe_tiling.cpp (the folder's own)",
        "other_tiling.cpp (registers Tiling for Probe)",
        "variant_tiling.cpp (part of a tiling that is used)",
        "base/rows.cpp (defines lib::rows(long))",
        "base/alias.cpp (defines lib::tag::operator int())",
        f"InferShape of Probe: {OP}/op_graph/probe_graph_infer.cpp",
        "auto-sync: off",
    ):
        assert line in result.text
    assert "host source: base/overload.cpp" not in result.text

    result = build({"base/again.cpp": files["base/rows.cpp"]}, OP, "--search", "base")
    assert result.code == 1 and "each of these files defines lib::rows(long)" in result.text


def test_the_generated_parts(build):
    host = """#include "register/tilingdata_base.h"
        namespace optiling {
        BEGIN_TILING_DATA_DEF(Inner) TILING_DATA_FIELD_DEF(uint32_t, n); END_TILING_DATA_DEF;
        BEGIN_TILING_DATA_DEF(Plan)
        TILING_DATA_FIELD_DEF(uint8_t, flag);
        TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
        TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, sizes);
        END_TILING_DATA_DEF;
        REGISTER_TILING_DATA_CLASS(Probe, Plan)
        }"""
    keys = """#include "ascendc/host_api/tiling/template_argument.h"
        ASCENDC_TPL_ARGS_DECL(Probe,
            ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16, ASCENDC_TPL_INPUT(0)),
            ASCENDC_TPL_UINT_DECL(MODE, 2, ASCENDC_TPL_UI_LIST, 7, 5, 9));
        ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16),
            ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, 7, 9, LEFT_OVER)));"""
    body = """GET_TILING_DATA(plan, tiling);
        static_assert(offsetof(Plan, inner) == 8 && offsetof(Plan, sizes) == 16);
        static_assert(sizeof plan == 24);
        static_assert(std::is_same_v<T, half> && std::is_same_v<DTYPE_Y, int32_t> && MODE != 5);
        #if ORIG_DTYPE_X != DT_FLOAT16 || FORMAT_X != FORMAT_ND || __NPU_ARCH__ != 3510
        #error
        #endif
        static_assert(MODE != BAD_MODE, "reached");"""
    files = {
        "probe/op_host/probe.cpp": definition() + host,
        "probe/op_kernel/keys.h": keys,
    }
    for mode, code in ((1, 0), (9, 1)):
        before = f'#define BAD_MODE {mode}\n#include "keys.h"\ntemplate <class T, int MODE>'
        result = build({**files, "probe/op_kernel/probe.cpp": kernel(before, body)}, "probe")
        assert result.code == code, result.text
        assert "probe<half, 7>" in result.text and "probe<half, 9>" in result.text
    assert "reached" in result.text
    unreadable = {"probe/op_kernel/keys.h": keys.replace("7, 9, LEFT", "LEFT")}
    assert "has LEFT_OVER where it needs a number" in build(unreadable, "probe").text


def test_an_operator_without_tensors(build):
    host = "".join(line for line in definition().splitlines(True) if "ParamType" not in line)
    entry = kernel().replace("GM_ADDR x, GM_ADDR y, ", "")
    result = build({"probe/op_host/probe.cpp": host, "probe/op_kernel/probe.cpp": entry}, "probe")
    assert result.code == 0, result.text


def test_a_kernel_can_turn_a_dtype_number_into_its_type(build):
    header = '#include "ascendc/host_api/tiling/template_argument.h"'
    body = """static_assert(std::is_same_v<TypeFromId<ORIG_DTYPE_X>::type, half>);
static_assert(AscendC::Std::IsSame<TypeFromId<27>::type, bfloat16_t>::value);"""
    result = build({**SMALL, "probe/op_kernel/probe.cpp": kernel(header, body)}, "probe")
    assert result.code == 0, result.text


def test_a_short_vector_of_the_kernels_own_keeps_its_size(build):
    own = """namespace mine { typedef int32_t int4 __attribute__((ext_vector_type(4))); }
using namespace mine;
static_assert(sizeof(int4) == 16);"""
    result = build({**SMALL, "probe/op_kernel/probe.cpp": kernel(own)}, "probe")
    assert result.code == 0, result.text
    wide = "typedef float eight __attribute__((ext_vector_type(8)));"
    result = build({"probe/op_kernel/probe.cpp": kernel(wide)}, "probe", CXX="g++")
    assert result.code == 1 and "does_not_support_this_use_of_ext_vector_type" in result.text


def test_a_register_call_is_found_by_its_arguments(build):
    body = """using namespace AscendC;
Reg::RegTensor<float> sum;
Reg::MaskReg all;
Reduce<Reg::ReduceType::SUM>(sum, sum, all);
StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>((__ubuf__ float *)0, sum, all);"""
    result = build({**SMALL, "probe/op_kernel/probe.cpp": kernel(body=body)}, "probe", CXX="g++")
    assert result.code == 0, result.text


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_an_entry_may_have_the_name_of_a_maths_function(build, compiler):
    files = {
        "sqrt/op_host/sqrt.cpp": definition("Sqrt"),
        "sqrt/op_kernel/sqrt.cpp": kernel("#include <math.h>", name="sqrt"),
    }
    result = build(files, "sqrt", CXX=compiler)
    assert result.code == 0, result.text


def test_a_host_function_may_launch_the_kernel_in_its_file(build):
    launcher = """#ifndef ASCENDC_CPU_DEBUG
void probe_do(uint32_t blocks, void *stream, uint8_t *x, uint8_t *y, uint8_t *w, uint8_t *t) {
    probe<<<blocks, nullptr,
            stream>>>(x, y, w, t);
}
#endif
"""
    files = {
        "probe/op_host/probe.cpp": definition(),
        "probe/op_kernel/probe.cpp": kernel() + launcher,
    }
    result = build(files, "probe")
    assert result.code == 0, result.text


def test_a_key_that_the_preprocessor_tests_gets_a_compile_of_its_own(build):
    body = "#if TILING_KEY_VAR == 1\n#elif TILING_KEY_VAR == SECOND\nonly_for_the_second();\n#endif"
    result = build(
        {**SMALL, "probe/op_kernel/probe.cpp": kernel("#define SECOND 2", body)}, "probe"
    )
    assert result.code == 1
    assert "in 2 compiles" in result.text and "only_for_the_second" in result.text


@pytest.mark.parametrize(
    ("before", "body", "expected"),
    [
        ("", "AscendC::NoSuchCall(x);", "NoSuchCall"),
        ("", "AscendC::TQue<AscendC::TPosition::VECIN, 1> q; q.AllocTensor<void>()[1];", "void"),
        ("void declared_only(int);", "declared_only(1);", "declared_only(int)"),
    ],
)
def test_an_error_is_short_and_about_the_users_code(build, before, body, expected):
    result = build({**SMALL, "probe/op_kernel/probe.cpp": kernel(before, body)}, "probe")
    assert result.code == 1 and expected in result.stdout
    assert len(result.stdout.splitlines()) < 10 and "include/ascendc" not in result.stdout
    if not before:
        assert "probe/op_kernel/probe.cpp:4:" in result.stdout and body in result.stdout
        log = result.stdout.split("whole output is in ")[1].splitlines()[0]
        assert "error" in open(log, encoding="utf-8").read()


def test_one_folder_does_not_stop_the_others(build):
    crash = "static int crash = (__builtin_trap(), 0);\n"
    files = {
        **SMALL,
        "crash/op_host/a.cpp": definition() + crash,
        "short/op_host/a.cpp": definition(),
        "short/op_kernel/probe.cpp": kernel().replace("GM_ADDR y, ", ""),
    }
    result = build(files, "crash", "none", "short", "probe")
    assert result.code == 1
    assert "was ended by a signal" in result.text and "'none': No such file" in result.text
    assert "the entry probe must take 4 arguments" in result.text
    assert result.stdout.endswith("BUILT probe: Probe on ascend950\n1 built, 3 failed\n")

    assert "does not list ascend910b; it has ascend950" in (
        build({}, "probe", "--device", "ascend910b").text
    )
    assert "no operator 'other'; it has Probe" in build({}, "probe", "--op", "other").text
    assert build({}, "none").code == 2


def test_the_cache_follows_every_input(aivsim, build, tmp_path):
    log = tmp_path / "calls"
    compiler = aivsim.write("tools/c++", f'#!/bin/sh\necho >> "{log}"\nexec c++ "$@"\n')
    compiler.chmod(0o755)
    cache = tmp_path / "cache"
    log.touch()

    def run(files=None):
        for name, text in (files or {}).items():
            aivsim.write(name, text)
        settle()
        before = log.stat().st_size
        args = (OP, "--source", "extra.o")
        result = build({}, *args, CXX=str(compiler), AIVSIM_CACHE=str(cache), AIVSIM_CACHE_MB="0")
        return result.code, log.stat().st_size - before, result.text

    def make_object(name):
        aivsim.write("extra.c", f"int {name}(void) {{ return 0; }}")
        subprocess.run(["cc", "-fPIC", "-c", "extra.c"], cwd=tmp_path, check=True)

    make_object("extra")
    files = {
        **MODULE,
        f"{OP}/op_host/probe_tiling.cpp": tiling('extern "C" int extra();', "return extra();"),
        f"{OP}/op_kernel/probe.cpp": kernel('#include "value.h"', "static_assert(VALUE == 1);"),
        "repo/common/value.h": "#define VALUE 1",
    }
    assert run(files)[0] == 0
    # A step whose input had only just been built is recorded by the next run.
    assert run()[:2] == (0, 0)
    code, calls, text = run()
    assert (code, calls) == (0, 0) and text.count("up to date") == 3
    assert run({"repo/common/value.h": "#define VALUE 1"})[:2] == (0, 0)

    # The same size and modification time must not hide a change.
    header = tmp_path / "repo/common/value.h"
    times = header.stat()
    header.write_text("#define VALUE 2")
    os.utime(header, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert run()[0] == 1
    assert run({"repo/common/value.h": "#define VALUE 1"})[:2] == (0, 0)

    for added in ("repo/group/helper/op_kernel/value.h", f"{OP}/op_host/more_tiling.cpp"):
        code, _, text = run({added: WRONG})
        assert code == 1 and f"{added}:1" in text
        (tmp_path / added).unlink()
        assert run()[:2] == (0, 0)

    make_object("other")
    assert run()[0] == 1
    make_object("extra")
    assert run()[0] == 0

    for path in cache.glob("*.so"):
        path.write_bytes(path.read_bytes()[:-9] + b"123456789")
    assert run()[:2] == (0, 3)
    for path in cache.glob("*.record"):
        path.write_bytes(path.read_bytes().replace(b"ascend950", b"ascend951"))
    assert run()[0] == 0

    # Past its size the cache drops its old entries, and nothing else.
    old = [cache / f"{'0' * 32}.o", cache / "notes.o"]
    for path in old:
        path.write_text("old")
        os.utime(path, (0, 0))
    assert run({"repo/common/value.h": "#define VALUE (1)"})[0] == 0
    assert [path.exists() for path in old] == [False, True]
    shutil.rmtree(cache)
