"""aivsim_add_tests, in a project that has only the program."""

import json
import subprocess

import pytest
from samples import named

PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(user NONE)
enable_testing()
add_executable(aivsim::program IMPORTED)
set_target_properties(aivsim::program PROPERTIES IMPORTED_LOCATION "{program}")
include("{root}/cmake/AivsimAddTests.cmake")
aivsim_add_tests({arguments})
"""


@pytest.mark.parametrize(
    ("arguments", "reports", "names"),
    [
        ("a.yaml OPTIONS --json r.json", ["r.json"], "abcd"),
        ("a.yaml SHARDS 2 OPTIONS --json r.json --junit -", ["r.1.json", "r.2.json"], "abcd"),
        ("a.yaml x/b.yaml OPTIONS --json=r.j", ["r.a.yaml.j", "r.x%2Fb.yaml.j"], "abcdef"),
    ],
)
def test_each_test_has_its_own_report(aivsim, root, arguments, reports, names):
    aivsim.write("a.yaml", named(*"abcd"))
    aivsim.write("x/b.yaml", named(*"ef"))
    text = PROJECT.format(program=aivsim.path, root=root, arguments=arguments)
    aivsim.write("CMakeLists.txt", text)
    build = aivsim.folder / "build"
    subprocess.run(["cmake", "-S", aivsim.folder, "-B", build], check=True)
    subprocess.run(["ctest"], cwd=build, check=True)
    assert sorted(path.name for path in build.glob("r*")) == reports
    cases = [case for name in reports for case in json.loads((build / name).read_text())["cases"]]
    assert sorted(case["name"] for case in cases) == list(names)
