"""The engine stays a library: imports run one way, and it neither prints nor ends its caller."""

import graphlib
import re
import subprocess

from conftest import BUILD, ROOT

PROGRAM = {"cli", "report"}
PRINTING = {"stdout", "stderr", "printf", "__printf_chk", "vprintf", "puts", "putchar", "perror"}
ENDING = {"exit", "_exit", "_Exit", "quick_exit", "abort", "err", "errx", "error"}
# These run in a child process, whose streams lead to its parent and whose end harms nobody.
IN_A_CHILD = {"worker.c.o", "watch.c.o", "process.c.o", "lane.c.o"}


def imports():
    """The other folders of host/ that each one includes."""
    found = {}
    for folder in (path for path in (ROOT / "host").iterdir() if path.is_dir()):
        text = "".join(path.read_text() for path in folder.rglob("*.[ch]"))
        found[folder.name] = set(re.findall(r'#include "host/(\w+)/', text)) - {folder.name}
    return found


def test_imports_run_one_way():
    graph = imports()
    assert "run" in graph["supervisor"]
    graphlib.TopologicalSorter(graph).prepare()
    assert {name for name, used in graph.items() if used & PROGRAM} == {"cli"}


def test_the_library_imports_nothing_of_the_host():
    sources = [
        p for top in ["vector_isa", "tiling", "kernels"] for p in (ROOT / top).rglob("*.[ch]")
    ]
    assert len(sources) > 100
    assert [path for path in sources if '#include "host/' in path.read_text()] == []


def test_the_engine_neither_prints_nor_exits():
    command = ["nm", "--undefined-only", "--print-file-name", BUILD / "lib/libaivsim_engine.a"]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    uses = set(re.findall(r":([^:\n]+\.o): +U (\w+)$", listing, re.MULTILINE))
    forbidden = {(file, symbol) for file, symbol in uses if symbol in PRINTING | ENDING}
    assert ("worker.c.o", "_exit") in forbidden
    assert {(file, symbol) for file, symbol in forbidden if file not in IN_A_CHILD} == set()


def test_the_references_with_geometry_import_no_tiling():
    def included(path):
        found = {
            ROOT / name
            for name in re.findall(r'#include "((?:kernels|tiling)/.*)"', path.read_text())
        }
        return found.union(*map(included, found))

    for family in ("conv2d_transpose", "interpolate"):
        sources = list((ROOT / "kernels" / family).glob("reference*.c"))
        headers = set().union(*map(included, sources))
        assert headers and [h for h in headers if h.is_relative_to(ROOT / "tiling")] == []
