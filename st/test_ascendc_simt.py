"""SIMT with both compilers, its checks, and what the build does for it."""

import re
import subprocess

import pytest
from conftest import BUILD, ROOT
from test_ascendc_api import COMMON
from test_ascendc_registers import COMPILERS, KERNEL

CASES = ROOT / "st" / "ascendc_simt"


@pytest.fixture(scope="module", params=COMPILERS)
def run(request, tmp_path_factory):
    module = tmp_path_factory.mktemp("simt") / "k.so"
    flags = [*COMPILERS[request.param], *COMMON, "-D__NPU_ARCH__=3510"]
    if request.param == "clang++":
        flags += ["-fno-builtin", "-mllvm", "-tsan-instrument-read-before-write"]
    compiled = module.with_suffix(".o")
    subprocess.run([request.param, *flags, "-c", CASES / "cases.cpp", "-o", compiled], check=True)
    wraps = "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"
    subprocess.run([request.param, "-shared", wraps, compiled, "-o", module], check=True)

    def run_case(name, cores, sync):
        command = [BUILD / "st" / "ascendc_driver", module, "ascend950", name, str(cores), sync]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)

    return run_case


def passing_cases():
    text = (CASES / "threads.h").read_text() + (CASES / "maths.h").read_text()
    return re.findall(r"CASE\((\w+)\)", text)


def faults():
    for number, line in enumerate((CASES / "faults.h").read_text().splitlines(), 1):
        if start := re.match(r"TWINS\((\w+)\)", line):
            name = start[1]
        elif mark := re.search(r"; // (\w+)( warning)?$", line):
            yield name, mark[1], number, 0 if mark[2] else 1


@pytest.mark.parametrize("name", passing_cases())
def test_a_case_passes_with_no_finding(run, name):
    done = run(name, 2, "auto_sync")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(("name", "kind", "line", "code"), list(faults()))
def test_a_fault_is_found_at_its_line_and_its_correction_is_clean(run, name, kind, line, code):
    cores = 2 if name.startswith("cores") else 1
    faulty = run(f"{name}_faulty", cores, "manual_sync")
    assert re.fullmatch(rf"(finding {kind} \S*faults\.h:{line} .*\n)+", faulty.stdout), (
        faulty.stdout
    )
    assert faulty.returncode == code
    fixed = run(f"{name}_fixed", cores, "manual_sync")
    assert (fixed.returncode, fixed.stdout) == (0, "")


# The count of elements picks the fault, so that one compile serves them all.
SHARING = """
template <int kBound> __simt_vf__ LAUNCH_BOUND(kBound) inline void Turn(
        __gm__ float *z, __gm__ float *x, __gm__ float *y, uint32_t count) {
    __ubuf__ float top[1][64], bottom[64];
    const uint32_t t = threadIdx.x, other = count - 1 - t;
    volatile uint32_t rest = (t + 2) % (count - 14 + t / 64);
    if (count == 14 && rest != ~0U) return;
    top[0][t] = x[other + (count == 11 ? 1 << 24 : 0)];
    bottom[t] = y[other];
    if (count != 12) asc_syncthreads();
    if (count != 13 || t > 0) z[t] = fdividef(top[0][other], bottom[other]);
}
extern "C" __global__ __aicore__ void op_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR,
                                                GM_ADDR t) {
    GET_TILING_DATA(plan, t);
    const uint32_t count = plan.totalLength;
    asc_vf_call<Turn<64>>(dim3(count), (float *)z, (float *)x, (float *)y, count);
}
"""
SHARING_CASES = """
kernel: .
reference: {op: div}
inputs: {x: {shape: [N], uniform: [1, 2]}, y: {shape: [N], uniform: [1, 2]}}
cases:
""" + "".join(
    f"  - {{name: n{n}, inputs: {{x: {{shape: [{n}]}}, y: {{shape: [{n}]}}}}}}\n"
    for n in (11, 12, 13, 64, 65, 14)
)


@pytest.fixture
def folder(aivsim):
    assert aivsim("new", "op", "--ascendc", "--style", "simt").code == 0
    return aivsim


def test_the_template_passes_and_its_division_is_a_site(folder):
    assert folder("run", "op").code == 0
    (site,) = folder.json("run", "op", "--filter", "ordinary").case["sites"]
    assert (site["api"], site["elements"]) == ("simt", 37 * 1001)
    ones = {"values": [1, 1]}
    case = {"kernel": "op", "inputs": {"x": ones, "y": ones}, "expect": {"z": {"values": [1, 2]}}}
    first = folder.run(case).case["outputs"]["z"]["first_mismatch"]
    assert (first["core"], first["line"]) == (0, site["line"])
    assert "fdividef" in (folder.folder / KERNEL).read_text().splitlines()[site["line"] - 1]


def test_ub_variables_are_shared_and_bounds_are_held(folder):
    folder.write(KERNEL, '#include "kernel_operator.h"' + SHARING)
    folder.write("op/cases.yaml", SHARING_CASES.replace("[N]", "[1]"))
    cases = folder.json("run", "op").cases
    assert [{finding["kind"] for finding in case["findings"]} for case in cases] == [
        {"gm_overrun"},
        {"thread_race", "undefined_data"},
        {"unwritten_output"},
        set(),
        {"launch_bound"},
        {"bad_argument"},
    ]
    assert {finding["buffer"] for finding in cases[1]["findings"]} == {"top", "bottom"}
    unchecked = folder.json("run", "op", "--no-check").cases
    assert [case["status"] == "passed" for case in unchecked] == [False] * 3 + [True, False, True]


def test_a_function_of_the_hosts_libm_fails_the_build_by_name(folder):
    source = (folder.folder / KERNEL).read_text().replace("fdividef(", "std::pow(")
    folder.write(KERNEL, "#include <cmath>\n" + source)
    done = folder("build", "op")
    assert done.code != 0
    assert re.search(r"powf? of the host's libm", done.stdout + done.stderr)
