"""Imports inside vector_isa run one way, and only the chip's tables know which chip it is."""

import re

import pytest
from conftest import ROOT

SOURCES = sorted((ROOT / "vector_isa").glob("*/**/*.[ch]"))
OBSERVERS = {"check", "timing", "sim"}
FORBIDDEN = {
    "memory": OBSERVERS | {"core", "instructions"},
    "source": OBSERVERS | {"core", "instructions"},
    "chip": OBSERVERS | {"core", "instructions"},
    "core": OBSERVERS | {"instructions"},
    "instructions": OBSERVERS,
    "check": {"timing", "sim", "instructions"},
    "timing": {"check", "sim", "instructions"},
}


def folder_of(path):
    return path.relative_to(ROOT / "vector_isa").parts[0]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_folder_imports_only_what_lies_below_it(folder):
    files = [path for path in SOURCES if folder_of(path) == folder]
    wrong = {
        (path.name, imported)
        for path in files
        for imported in re.findall(r'#include "vector_isa/(\w+)/', path.read_text())
        if imported in FORBIDDEN[folder]
    }
    assert files and wrong == set()


def test_no_instruction_or_check_names_a_chip():
    files = [path for path in SOURCES if folder_of(path) in {"core", "instructions", *OBSERVERS}]
    assert files and [path.name for path in files if "AIV_ARCH_" in path.read_text()] == []
