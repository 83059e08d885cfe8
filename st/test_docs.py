"""The manual's code compiles, its links lead somewhere, and it names every call."""

import re
import subprocess

import pytest
from conftest import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def c_blocks(page):
    blocks = re.findall(r"^```c\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    assert blocks
    return blocks


def test_the_tutorial_quotes_the_kernel_that_new_writes():
    template = (ROOT / "examples/template/my_kernel.c").read_text()
    for block in c_blocks("docs/kernels.md"):
        assert all(paragraph in template for paragraph in block.split("\n\n"))


def test_the_tutorials_fault_is_reported_as_it_shows(aivsim):
    aivsim("new", "scale")
    source = (aivsim.folder / "scale.c").read_text()
    aivsim.write(
        "scale.c",
        re.sub(r"aiv_data_copy_pad\(core, to,.*", "aiv_data_copy(core, to, tile, count);", source),
    )
    findings = aivsim.json("run", ".", "--filter", "many_tiles").case["findings"]
    assert [finding["kind"] for finding in findings] == ["dropped_tail", "unwritten_output"]
    assert all(finding["message"] in (ROOT / "docs/kernels.md").read_text() for finding in findings)


def test_the_library_example_compiles():
    command = [
        "cc",
        "-std=c11",
        "-Wall",
        "-Werror",
        "-fsyntax-only",
        f"-I{ROOT}/include",
        "-xc",
        "-",
    ]
    for block in c_blocks("docs/library.md"):
        subprocess.run(command, input=block, text=True, check=True)


def test_the_instruction_reference_names_every_call():
    headers = "".join(path.read_text() for path in (ROOT / "include/aivsim").iterdir())
    calls = {
        name.removesuffix("_repeat").removesuffix("_bits")
        for name in re.findall(r"#define (aiv_\w+)\(core", headers)
    }
    named = set(re.findall(r"aiv_\w+", (ROOT / "docs/isa.md").read_text()))
    assert len(calls) > 80 and calls - named == set()


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
