"""The Ascend C device headers, through the cases in ascendc_api/, which check their own values."""

import os
import re
import subprocess

import pytest
from conftest import BUILD, ROOT

CASES = ROOT / "st" / "ascendc_api"
INCLUDE = ROOT / "include"
COMMON = [
    *("-std=c++17", "-O1", "-g1", "-fPIC", "-fvisibility=hidden", "-fno-omit-frame-pointer"),
    *("-fno-optimize-sibling-calls", "-fno-strict-aliasing", "-ffp-contract=off"),
    *("-fno-exceptions", "-fsanitize=thread", "-fno-builtin-memcpy"),
    *("-Wall", "-Wextra", "-Wconversion", "-Werror", f"-I{INCLUDE}", f"-I{INCLUDE}/ascendc/basic"),
]
# Each compiler builds for one chip, to keep the test short.
BUILDS = {
    "950": ["g++", "-D__NPU_ARCH__=3510", "-fno-crossjumping", "-fno-tree-tail-merge"],
    "910B": ["clang++", "-D__NPU_ARCH__=2201"],
}


def compile_for(chip, *args):
    command = [*BUILDS[chip], *COMMON, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modules")
    for chip, (compiler, *_) in BUILDS.items():
        compiled = compile_for(chip, "-c", CASES / "cases.cpp", "-o", folder / "cases.o")
        assert compiled.returncode == 0, compiled.stderr
        wraps = "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"
        link = [compiler, "-shared", wraps, folder / "cases.o", "-o", folder / f"{chip}.so"]
        subprocess.run(link, check=True)

    def run_case(chip, name, cores, sync):
        driver = BUILD / "st" / "ascendc_driver"
        command = [driver, folder / f"{chip}.so", f"ascend{chip.lower()}", name, str(cores), sync]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)

    return run_case


def passing_cases():
    for path in sorted(CASES.glob("*.h")):
        for only, name in re.findall(r"^CASE_?(\w*)\((\w+)\)", path.read_text(), re.MULTILINE):
            yield from ((chip, path.stem, name) for chip in BUILDS if only in ("", chip))


def faults():
    for number, line in enumerate((CASES / "faults.h").read_text().splitlines(), 1):
        if start := re.match(r"FAULT\((\w+)\)", line):
            name = start[1]
        elif kind := re.search(r"; // (\w+)$", line):
            yield name, kind[1], number


@pytest.mark.parametrize(("chip", "group", "name"), list(passing_cases()))
def test_a_case_passes_with_no_finding(run, chip, group, name):
    launch = (4, "manual_sync") if group == "buffers" else (1, "auto_sync")
    done = run(chip, name, *launch)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("chip", BUILDS)
@pytest.mark.parametrize(("name", "kind", "line"), list(faults()))
def test_a_fault_is_found_at_its_line(run, chip, name, kind, line):
    done = run(chip, name, 1, "manual_sync")
    assert done.returncode == 1
    assert re.match(rf"finding {kind} \S*faults\.h:{line} ", done.stdout), done.stdout


def test_an_assert_shows_its_condition_and_message(run):
    shown = run("950", "a_failed_assert", 1, "auto_sync").stdout
    assert "assert(GetBlockNum() == 9) failed: with 1 cores" in shown


@pytest.mark.parametrize("chip", BUILDS)
def test_printf_prints_each_value_by_its_type(run, chip):
    first, label, *dump = run(chip, "printing", 1, "auto_sync").stdout.splitlines()
    assert (first, label) == ("1099511627776   2.5 text ff 1%", "DumpTensor: desc=11")
    assert re.search(r"\b3\b.*\b4\b", " ".join(dump))


REFUSED = """
#include "kernel_operator.h"
using namespace AscendC;
inline void Unreached(LocalTensor<float> x) { Lgamma(x, x, 8); }
inline int Floor(int value, int unit) { return value / unit; }
void Reached(LocalTensor<float> x, TPipe &pipe, TQue<TPosition::A1, 1> &queue, unsigned count) {
    Digamma<float, false>(x, x, Floor(count, 2));
    Mmad(x, x, x, MmadParams());
    pipe.InitBuffer(queue, 1, 32);
}
"""


@pytest.mark.parametrize("chip", BUILDS)
def test_a_call_that_is_missing_is_refused_by_name_if_reached(chip, tmp_path):
    (tmp_path / "kernel.cpp").write_text(REFUSED)
    done = compile_for(chip, "-w", "-c", tmp_path / "kernel.cpp", "-o", os.devnull)
    refused = re.findall(r"error: .*aivsim does not support (.*)", done.stderr)
    assert refused == ["Digamma", "the cube unit, which Mmad needs", "the cube unit"], done.stderr


def test_a_key_that_is_known_only_at_run_time_cannot_be_tested_in_if(tmp_path):
    (tmp_path / "kernel.cpp").write_text(
        '#include "kernel_operator.h"\n#if TILING_KEY_IS(0)\n#endif\n'
    )
    done = compile_for("950", "-w", "-E", tmp_path / "kernel.cpp", "-o", os.devnull)
    assert done.returncode != 0
    assert "kernel.cpp:2" in done.stderr
