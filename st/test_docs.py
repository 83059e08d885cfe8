"""The manual's code compiles, its links lead somewhere, and it names every call."""

import re
import subprocess
import sys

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


def test_the_table_of_ascend_c_names_is_that_of_the_headers():
    page = subprocess.check_output([sys.executable, ROOT / "scripts/api_names.py"], text=True)
    assert "`DataCopyPad`" in page
    assert page == (ROOT / "docs/ascendc_names.md").read_text(), "run scripts/api_names.py"


def names_in(text):
    return set(re.findall(r"`(?:\w+::)?(\w+)`", text))


@pytest.mark.parametrize(
    "page, title",
    [
        ("api", "What is supported"),
        ("registers", "The calls"),
        ("simt", "What is supported"),
        ("library", "Calls"),
    ],
)
def test_what_a_page_calls_supported_is_in_the_headers_and_is_not_refused(page, title):
    section = (ROOT / f"docs/ascendc_{page}.md").read_text().split(f"## {title}\n")[1]
    listed = names_in("".join(re.findall(r"^\|.*", section.split("\n## ")[0], re.M)))
    rows = re.findall(r"^\| \w \|(.*)\|(.*)\|$", (ROOT / "docs/ascendc_names.md").read_text(), re.M)
    supported, refused = (names_in("".join(column)) for column in zip(*rows, strict=True))
    headers = "".join(path.read_text() for path in (ROOT / "include/ascendc").rglob("*.h"))
    assert len(listed) > 20
    assert listed & (refused - supported) == set()
    configs = {f"{name}Config" for name in supported}  # a macro makes these names
    assert listed - supported - configs - set(re.findall(r"\w+", headers)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_spells_out_its_abbreviations(page):
    text = " ".join(page.read_text().split())
    meanings = {
        "GM": "global memory|全局内存",
        "UB": "unified buffer|统一缓冲区",
        "ULP": "in the last place|末位单位",
    }
    for short, long in meanings.items():
        assert not re.search(rf"\b{short}s?\b", text) or re.search(long, text, re.I), short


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
