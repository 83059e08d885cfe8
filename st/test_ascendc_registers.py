"""The register API with both compilers, the checks inside vector functions, and their sites."""

import re
import subprocess

import pytest
from conftest import BUILD, ROOT
from test_ascendc_api import COMMON

CASES = ROOT / "st" / "ascendc_registers"
COMPILERS = {"g++": ["-fno-crossjumping", "-fno-tree-tail-merge"], "clang++": []}
KERNEL = "op/op_kernel/op_custom.cpp"


@pytest.fixture(scope="module", params=COMPILERS)
def run(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("registers")
    compiler = request.param
    flags = [*COMPILERS[compiler], *COMMON, "-D__NPU_ARCH__=3510"]
    subprocess.run([compiler, *flags, "-c", CASES / "cases.cpp", "-o", folder / "k.o"], check=True)
    wraps = "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"
    subprocess.run([compiler, "-shared", wraps, folder / "k.o", "-o", folder / "k.so"], check=True)

    def run_case(name, sync):
        command = [BUILD / "st" / "ascendc_driver", folder / "k.so", "ascend950", name, "1", sync]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)

    return run_case


def faults():
    for number, line in enumerate((CASES / "faults.h").read_text().splitlines(), 1):
        if start := re.match(r"TWINS\((\w+)\)", line):
            name = start[1]
        elif mark := re.search(r"; // (\w+)(?: in (\w+))?$", line):
            yield mark[2] or name, mark[1], number


@pytest.mark.parametrize("name", re.findall(r"CASE\((\w+)\)", (CASES / "registers.h").read_text()))
def test_a_case_passes_with_no_finding(run, name):
    done = run(name, "auto_sync")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(("name", "kind", "line"), list(faults()))
def test_a_fault_is_found_at_its_line_and_its_correction_is_clean(run, name, kind, line):
    faulty = run(f"{name}_faulty", "manual_sync")
    (finding,) = faulty.stdout.splitlines()
    # Undefined data is found where it is used, and the message names where it came from.
    place = r".*faults\.h" if kind == "undefined_data" else r"\S*faults\.h"
    assert re.match(rf"finding {kind} {place}:{line}\b", finding), finding
    assert faulty.returncode == 1
    fixed = run(f"{name}_fixed", "manual_sync")
    assert (fixed.returncode, fixed.stdout) == (0, "")


def test_advice_for_the_template_is_a_specific_mode(aivsim):
    aivsim("new", "op", "--ascendc", "--style", "reg")
    assert aivsim("run", "op").code == 0
    advice = aivsim("advise", "op", "--filter", "tiny_quotients").stdout
    mode = "{Reg::MaskMergeMode::ZEROING, false, DivAlgo::PRECISION_1ULP_FTZ_FALSE}"
    assert f"static constexpr Reg::DivSpecificMode reg_div_1ulp_ftz_false = {mode};" in advice


def test_a_site_in_a_shared_header_is_told_apart_by_its_caller(aivsim):
    aivsim("new", "op", "--ascendc", "--style", "reg")
    shared = "template <class R, class M> void Over(R &z, R &x, R &y, M &m) { Div(z, x, y, m); }\n"
    aivsim.write("shared.h", shared)
    lines = (aivsim.folder / KERNEL).read_text().splitlines()
    at = next(i for i, line in enumerate(lines) if "Reg::Div<" in line)
    lines[at : at + 1] = ["Over(zReg, yReg, xReg, mask);", "Over(zReg, xReg, yReg, mask);"]
    lines[0] = '#include "../../shared.h"'
    aivsim.write(KERNEL, "\n".join(lines))
    sites = aivsim.json("run", "op", "--filter", "float16").case["sites"]
    assert [(site["site"], site["api"], site["elements"]) for site in sites] == [
        (f"shared.h:1@op_custom.cpp:{at + line}", "register", 37 * 1001) for line in (1, 2)
    ]
