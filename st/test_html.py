"""The HTML report, read back through an HTML parser and held against the JSON report."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser

import pytest
from samples import FLUSHED, ORDINARY, REFUSED, suite

VOID = {"meta", "br"}
# The elements whose end tags may be left out, and the start tags that then end them.
ENDED_BY = {"td": {"td", "th", "tr"}, "th": {"td", "th", "tr"}, "tr": {"tr"}, "li": {"li"}}
TAGS = """html head meta title style body h1 h2 h3 h4 section footer div span p b i em small sup pre
br code ul li table tr th td details summary svg g path circle text"""
ATTRIBUTES = """lang charset http-equiv content name class style scope viewbox role aria-label d r x
y transform"""
HOSTILE = "</title></pre><img src=x onerror=alert(1)>\"'&lt;<!--%s%n<script>"


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    @property
    def text(self):
        return "".join(c if isinstance(c, str) else c.text for c in self.children)

    def all(self, tag=None, css=None):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                classes = child.attributes.get("class", "").split()
                if tag in (None, child.tag) and css in (None, *classes):
                    found.append(child)
                found += child.all(tag, css)
        return found

    @property
    def rows(self):
        return [[cell.text for cell in row.children] for row in self.all("tr")]


class Page(HTMLParser):
    """Builds the tree, and fails on any markup that the report should not have."""

    def __init__(self, source):
        super().__init__()
        self.open = [Element("", {})]
        self.feed(source)
        self.close()
        (self.root,) = self.open

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS.split() and {name for name, _ in attrs} <= set(ATTRIBUTES.split())
        while tag in ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        while self.open[-1].tag in ENDED_BY:
            self.open.pop()
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)

    def handle_comment(self, data):
        pytest.fail(f"a comment: {data}")


def report(aivsim, *args, **options):
    result = aivsim.json(*args, "--html", "page.html", **options)
    page = Page((aivsim.folder / "page.html").read_text(encoding="utf-8")).root
    assert not re.search(r"url\(|@import", page.all("style")[0].text)
    return result, page


def lines(page):
    """Each case's status and name."""
    return [(c.all("b")[0].text, c.all("span")[0].text) for c in page.all(css="case")]


def histogram(table):
    return {row[0]: int(row[1].replace(",", "")) for row in table.rows[1:]}


def test_a_run_shows_failures_first_and_folds_the_details(aivsim):
    negative = {**FLUSHED, "expect_failure": "mismatch"}
    aivsim.write("c.yaml", suite(good=ORDINARY, tiny=FLUSHED, negative=negative, bad=REFUSED))
    result, page = report(aivsim, "run", "c.yaml")
    good, tiny, _, bad = result.cases
    assert lines(page) == [
        ("FAIL", "tiny"),
        ("ERROR", "bad"),
        ("PASS", "good"),
        ("PASS", "negative"),
    ]
    tiles = [tile.text for tile in page.all(css="tiles")[0].all("div")]
    assert tiles == ["1 failed", "1 unusable", "2 passed", "1 flushed subnormals"]
    total, *each = map(histogram, page.all(css="histogram"))
    assert each[:2] == [case["outputs"]["z"]["ulp_histogram"] for case in (tiny, good)]
    assert total == Counter(each[0]) + Counter(each[1])
    first, second, *_ = page.all("details", "case")
    assert tiny["message"] in first.all("summary")[0].text and bad["message"] in second.text
    assert first.all("pre")[0].text == tiny["repeat"]
    assert ["[0, 1]", "0 0x00000000", "5.00000003e-39 0x003671F7", "3.6e+06"] in first.rows
    assert ["quotient", "div, float32", "INTRINSIC", "2", "0 in, 1 out"] == first.rows[-1][:5]


def test_a_long_suite_keeps_details_for_what_matters(aivsim):
    quick = {"op": "div", "inputs": {"x": {"values": [1]}, "y": {"values": [2]}}}
    many = {**quick, "matrix": {"seed": list(range(1010))}}
    aivsim.write("c.yaml", suite(many=many, last=FLUSHED))
    _, page = report(aivsim, "run", "c.yaml", "--quiet")
    assert len(lines(page)) == 1011 and lines(page)[0] == ("FAIL", "last")
    assert len(page.all("details", "case")) == 1001 and "first 1000" in page.all("footer")[0].text


def test_the_advice_page_agrees_with_the_json(aivsim, root):
    result, page = report(aivsim, "advise", root / "examples/demo/cases.yaml")
    (advice,) = result.report["advice"]
    header, *rows = page.all("table", "modes")[0].rows
    assert len(rows) == len(advice["details"]) == 6
    for row, detail in zip(rows, advice["details"], strict=True):
        cells = zip(header[1:], row[1:], strict=True)
        shown = {algo: cell.split()[0] for algo, cell in cells if "ULP" in cell}
        wanted = {m["algo"]: "passes" if m["passed"] else "fails" for m in detail["modes"]}
        assert row[0].split()[0] == detail["site"] and shown == wanted | {detail["algo"]: "use"}
    assert set(advice["paste"].values()) <= {block.text for block in page.all("pre")}
    assert advice["message"] in page.text
    assert all(warning["message"] in page.text for warning in advice["probe"])
    default, recommended, precise = places(page)[-3:]
    assert default[0] < recommended[0] < precise[0] and default[1] < recommended[1]


def places(page):
    """Of the chart's marks, which must all lie inside it."""
    (chart,) = page.all("svg")
    _, _, width, height = map(float, chart.attributes["viewbox"].split())
    marks = [
        re.match(r"translate\((\S+) (\S+)\)", g.attributes["transform"]) for g in chart.all("g")
    ]
    points = [(float(mark[1]), float(mark[2])) for mark in marks]
    assert points and all(0 < x < width and 0 < y < height for x, y in points)
    return points


@pytest.mark.parametrize(
    "case",
    [
        {**ORDINARY, "device": "ascend910b"},
        {"op": "div", "inputs": {"x": {"values": [1e-10]}, "y": {"values": [1e-40]}}},
        {"op": "div", "inputs": {"x": {"values": [0]}, "y": {"values": [1]}}},
    ],
    ids=["one_mode", "infinite_error", "no_error"],
)
def test_the_chart_holds_its_marks(aivsim, case):
    aivsim.write("c.yaml", case)
    assert len(places(report(aivsim, "advise", "c.yaml")[1])) >= 3


def test_the_page_says_when_no_mode_helps(aivsim):
    aivsim.write("c.yaml", {**FLUSHED, "expect": {"z": {"values": [[7, 7]]}}})
    result, page = report(aivsim, "advise", "c.yaml")
    (note,) = page.all("div", "bad")[:1]
    assert result.report["advice"][0]["message"] in note.text and "expected 7" in note.text
    assert page.all("svg") == [] and lines(page) == [("FAIL", "c")]


def test_advice_that_leaves_out_an_unusable_case_says_so_first(aivsim):
    aivsim.write("c.yaml", suite(good=FLUSHED, bad=REFUSED))
    _, page = report(aivsim, "advise", "c.yaml")
    assert "unusable (1 of 2)" in page.all("div", "note")[0].text


def test_users_text_stays_text(aivsim):
    label, stem = "<img src=x>'&lt;%s", "<img src=y onerror=f()>&amp;"
    aivsim("new", "k")
    source = (aivsim.folder / "k.c").read_text().replace('"quotient"', f'"{label}"')
    aivsim.write(f"{stem}.c", source)
    dropping = "aiv_data_copy(core, to, tile, count);"
    aivsim.write(f"{stem}2.c", re.sub(r"aiv_data_copy_pad\(core, to,.*", dropping, source))
    aivsim.write("chip.yaml", {"base": "ascend950", "name": "<img src=z>"})
    inputs = {"x": {"values": [1e-37, 1, 1]}, "y": {"values": [100, 3, 3]}}
    cases = {
        HOSTILE: {},
        "b" + HOSTILE: {"kernel": f"{stem}2.c"},
        "c" + HOSTILE: {"attrs": {HOSTILE: 1}},
    }
    shared = {"kernel": f"{stem}.c", "device": "chip.yaml", "inputs": inputs}
    aivsim.write(f"{stem}.yaml", {**shared, **suite(**cases)})
    for command in ("run", "advise"):
        result, page = report(aivsim, command, f"{stem}.yaml", env={"AIVSIM_CACHE": "cache"})
        assert {name for _, name in lines(page)} == set(cases)
        for text in (label, f"{stem}.yaml:", f"{stem}2.c:", "<img src=z>", "error: dropped_tail"):
            assert text in page.text
        assert all(case["message"] in page.text for case in result.cases)
    assert page.all("table", "modes")[0].rows[1][0].startswith(label)
    assert result.report["advice"][0]["paste"]["yaml"] in page.text


def test_control_characters_and_broken_names_are_made_visible(aivsim):
    aivsim.write("\udcff\x1b.yaml", ORDINARY)
    assert lines(report(aivsim, "run", ".")[1]) == [("PASS", "\ufffd\\x1b")]
