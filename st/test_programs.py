"""Whole programs: aivsim cc, aivsim exec, and advice on them."""

import json
import os
import platform
import re
import shlex
import shutil
import signal
import subprocess

import pytest
from conftest import BUILD, ROOT, Program

SOURCES = ROOT / "st/programs"
EXAMPLE = ROOT / "examples/program/divide.asc"


def built(factory, *args, compiler):
    aivsim = Program(BUILD / "bin/aivsim", factory.mktemp("程序 a"))
    result = aivsim("cc", *args, "-o", "program", env={"CXX": compiler})
    assert result.code == 0, result.stderr
    return aivsim.folder / "program"


@pytest.fixture(scope="module", params=[("g++", "dav-3510"), ("clang++", "dav-2201")])
def cases(request, tmp_path_factory):
    compiler, arch = request.param
    return built(tmp_path_factory, SOURCES / "cases.asc", f"--npu-arch={arch}", compiler=compiler)


@pytest.fixture(scope="module")
def divide(tmp_path_factory):
    return built(tmp_path_factory, EXAMPLE, compiler="g++")


def alone(*command):
    # These programs leave their allocations to the end of the process.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0:handle_segv=0:handle_sigfpe=0"}
    return subprocess.run(command, capture_output=True, text=True, check=False, env=environment)


def line_of(text, name="cases.asc"):
    lines = (SOURCES / name).read_text().splitlines()
    (number,) = (number for number, line in enumerate(lines, 1) if text in line)
    return number


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("forms", "2 0 2 0\n15 0 15 15\n7 8 15 15\n"),
        ("pairs", "20 0 21 21\n"),
        ("bits", "8 14 -13 0\n"),
        ("header", "1 2 17 49\n"),
        ("undefined_unread", ""),
        ("undefined_replaced", "0 0 0 0\n"),
        ("many_allocations", "0 0 0 0\n"),
    ],
)
def test_a_sound_program_prints_only_its_own_output(cases, name, output):
    done = alone(cases, name)
    assert (done.returncode, done.stdout, done.stderr) == (0, output, "")


def test_host_code_keeps_its_own_library(aivsim, cases):
    lines = aivsim("exec", "--set", "tiling.cores=6", "--", cases, "host_code").stdout.splitlines()
    assert lines[:4] == ["core 0 has 7", '  2 4 k<<<1>>>("', "17 3 0x1p-70 0x1.bp-145", "6 1"]
    assert alone(cases, "host_root").stdout == "1.5\n"
    assert "write std::sqrt" in alone(cases, "host_root").stderr
    done = alone(cases, "host_assert")
    assert done.returncode == -signal.SIGABRT and "x == nullptr" in done.stderr


@pytest.mark.parametrize(
    ("name", "kind", "file", "text"),
    [
        ("header_overrun", "gm_overrun", "fill.h", "// fill"),
        ("overrun", "gm_overrun", "cases.asc", "// copy in"),
        ("long_memcpy", "gm_overrun", "cases.asc", "aclrtMemcpy(x + 1"),
        ("no_blocks", "bad_argument", "cases.asc", '"no_blocks"'),
        ("kernel_assert", "assert", "cases.asc", "assert(value"),
        ("host_pointer", "host_pointer", "cases.asc", '"host_pointer"'),
        ("freed", "use_after_free", "cases.asc", '"freed"'),
        ("freed_twice", "use_after_free", "cases.asc", '"freed_twice"'),
        ("undefined_scalar", "undefined_data", "cases.asc", "// bump"),
        ("undefined_read", "undefined_data", "cases.asc", "// copy out"),
        ("undefined_moved", "undefined_data", "cases.asc", "// copy out"),
    ],
)
def test_a_fault_fails_a_program_that_returns_0(aivsim, cases, name, kind, file, text):
    line = line_of(text, file)
    done = alone(cases, name)
    assert done.returncode == 1 and f"{file}:{line}: error: {kind}" in done.stderr
    result = aivsim("exec", "--json", "-", "--", cases, name)
    finding = json.loads(result.stdout)["cases"][-1]["findings"][0]
    assert (result.code, finding["kind"], finding["line"]) == (1, kind, line)


def test_a_stopped_kernel_shows_at_the_next_synchronisation(cases):
    assert alone(cases, "kernel_assert").stdout.endswith("507035 0\n")


def test_unwritten_bytes_are_poison_and_a_warning(cases):
    done = alone(cases, "unwritten")
    assert (done.returncode, done.stdout) == (0, "0 0 0 -1\n")
    assert "warning: unwritten_output" in done.stderr and "[128, 256)" in done.stderr


def test_the_host_cannot_read_device_memory(cases):
    done = alone(cases, "host_reads")
    assert done.returncode == -signal.SIGSEGV and "copy it with aclrtMemcpy" in done.stderr


def test_a_cube_kernel_is_refused(aivsim, cases):
    result = aivsim("exec", "--", cases, "cube")
    assert result.code == 2 and "does not support the cube unit" in result.stdout


def test_exec_has_an_entry_for_each_launch(aivsim, cases):
    aivsim(
        "exec", "--json=r.json", "--junit=r.xml", "--html=r.html", "--trace=t.json", cases, "forms"
    )
    entries = json.loads((aivsim.folder / "r.json").read_text())["cases"]
    assert [(entry["name"], entry["op"], entry["tiling"]["cores"]) for entry in entries] == [
        ("launch 1", "ops::scale<(3 > 2) + 1>", 2),
        ("launch 2", "::ops::scale<3, int32_t>", 4),
        ("launch 3", "ramp", 1),
        ("launch 4", "ramp", 1),
    ]
    assert entries[3]["line"] == line_of("LAUNCH(ramp")
    assert all("launch 3" in (aivsim.folder / name).read_text() for name in ["r.xml", "r.html"])


def test_exec_can_turn_the_checker_off_and_heeds_the_exit_status(aivsim, cases):
    assert aivsim("exec", "--no-check", "--", cases, "undefined_read").code == 0
    result = aivsim("exec", "--", cases, "own_failure")
    assert result.code == 1 and "exited with status 7" in result.stdout


def test_advice_makes_the_example_pass(aivsim, divide):
    assert alone(divide).returncode == 0
    assert aivsim("exec", "--", divide, "1e-39").code == 1
    result = aivsim("advise", "--exec", "--json", "-", "--", divide, "1e-39")
    ((name, site),) = json.loads(result.stdout)["advice"][0]["sites"].items()
    assert result.code == 0 and "PRECISION_1ULP_FTZ_FALSE" in json.dumps(site)
    rule = f'precision.sites={{"{name}": PRECISION_1ULP_FTZ_FALSE}}'
    assert aivsim("exec", "--set", rule, "--", divide, "1e-39").code == 0
    repeat = next(line for line in result.stderr.splitlines() if "repeat: " in line)
    assert aivsim(*shlex.split(repeat)[2:]).code == 1


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["--set", "tolerance.max_ulp=1"], "tolerance"),
        (["--set", "device=ascend910b"], "was built for ascend950"),
    ],
)
def test_exec_refuses_what_a_program_cannot_take(aivsim, divide, args, text):
    result = aivsim("exec", *args, "--", divide)
    assert result.code == 2 and text in result.stderr


def test_exec_passes_no_program_that_launched_nothing(aivsim):
    assert aivsim("exec", "--", "true").code == 2
    assert "could not be started" in aivsim("exec", "--", "./absent").stderr


@pytest.mark.parametrize(
    ("source", "args", "code", "text"),
    [
        ("void k();\nvoid f() {\n    k<<<1>>>;\n}\n", [], 1, "a.cpp:3"),
        ("void k();\nvoid f() {\n    k<<<1,\n0>>>(); typo;\n}\n", [], 1, "a.cpp:4"),
        ("", ["--npu-arch=dav-2002"], 2, "does not simulate 'dav-2002'"),
        ("", ["--device", "ascend950", "--npu-arch", "dav-2201"], 2, "two chips"),
        ("int kept;", ["-o", "./a.cpp"], 2, "would overwrite"),
    ],
)
def test_cc_names_the_cause_of_an_error(aivsim, source, args, code, text):
    path = aivsim.write("a.cpp", source)
    result = aivsim("cc", "-c", "a.cpp", *args)
    assert result.code == code and text in result.stderr
    assert path.read_text() == source


@pytest.fixture(scope="module", params=["g++", "clang++"])
def program(request, tmp_path_factory):
    options = ["--enable-simt", "-O2", "-ffast-math"]
    return built(tmp_path_factory, SOURCES / "threads.asc", *options, compiler=request.param)


@pytest.mark.parametrize("name", ["exp", "pow", "sqrt"])
def test_libm_serves_the_host_and_is_refused_to_a_kernel(program, name):
    done = alone(program, "1", "0", name)
    assert (done.returncode, done.stdout) == (1, "1 -1\n")
    line = line_of("// libm", "threads.asc")
    assert f"threads.asc:{line}: the kernel calls {name} of the host's libm" in done.stderr


@pytest.mark.parametrize(
    ("threads", "ub", "kind"), [("2048", "0", "launch_bound"), ("1", "229377", "ub_budget")]
)
def test_a_launch_that_asks_for_too_much_is_found_at_its_line(program, threads, ub, kind):
    line = line_of("stray<<<", "threads.asc")
    assert f"threads.asc:{line}: error: {kind}" in alone(program, threads, ub, "none").stderr


def test_a_host_pointer_in_a_struct_counts_once_a_thread_uses_it(program):
    done = alone(program, "device")
    assert (done.returncode, done.stderr) == (0, "")
    done = alone(program, "host")
    assert done.returncode == 1 and "a member of argument 2 points to host memory" in done.stderr
    assert f"threads.asc:{line_of('pick<<<', 'threads.asc')}: error: host_pointer" in done.stderr


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86 traps on a division")
def test_a_thread_goes_on_after_an_integer_division_by_zero(program):
    done = alone(program)
    assert (done.returncode, done.stdout) == (0, "7\n")
    lines = re.findall(r"threads.asc:(\d+): warning: bad_argument", done.stderr)
    assert set(lines) == {str(line_of("// by zero", "threads.asc"))}


def test_a_simt_launch_has_a_grid_shared_ub_and_a_bound(program):
    done = alone(program, "32", "128")
    assert (done.returncode, done.stdout, done.stderr) == (0, "31 0 1131\n", "")
    assert "launch bound" in alone(program, "64", "256").stderr
    line = line_of("// store", "threads.asc")
    assert f"threads.asc:{line}: error: ub_overrun" in alone(program, "32", "64").stderr


def test_cmake_builds_a_cpu_test_from_two_sources(tmp_path):
    for name in ["cpu_test.cpp", "keyed.cpp"]:
        shutil.copy(SOURCES / name, tmp_path / name.replace("keyed.cpp", "keyed.asc"))
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(user CXX)
        add_executable(aivsim::program IMPORTED)
        set_target_properties(aivsim::program PROPERTIES IMPORTED_LOCATION "{BUILD}/bin/aivsim")
        include("{ROOT}/cmake/AivsimAddProgram.cmake")
        aivsim_add_program(demo cpu_test.cpp keyed.asc DEVICE ascend910b CPU_TEST)
        target_compile_definitions(demo PRIVATE OFFSET=2)
        """)
    for args in [["-S", ".", "-B", "build"], ["--build", "build"]]:
        subprocess.run(["cmake", *args], cwd=tmp_path, check=True)
    done = alone(tmp_path / "build/demo")
    assert (done.returncode, done.stdout, done.stderr) == (0, "42\n", "")
    done = alone(tmp_path / "build/demo", "short")
    assert done.returncode == 1 and "keyed.asc:10: error: gm_overrun" in done.stderr
