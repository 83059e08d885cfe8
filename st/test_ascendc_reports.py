"""The reports and the advice for an Ascend C operator name its lines, and speak Ascend C."""

import html
import json

import pytest
from test_ascendc_cases import DIV_LIST, div_list

SOURCE = DIV_LIST / "op_kernel/div_list.cpp"
(LINE,) = (i + 1 for i, text in enumerate(SOURCE.read_text().splitlines()) if " Div(" in text)
SITE = f"div_list.cpp:{LINE}"
FUNCTION = "div_list<true>"
FRAME = f"in {FUNCTION} at {SOURCE}:{LINE}"


@pytest.fixture
def flushed():
    """The default Div flushes the second quotient, which is subnormal."""
    inputs = {"xs": [{"values": [1, 2.0**-126]}], "divisor": {"values": [2, 4]}}
    expect = {"ys": [{"values": [0.5, 2.0**-128], "max_ulp": 1}]}
    return div_list(inputs=inputs, attrs={"scale": 1}, expect=expect)


def test_every_report_has_the_stack_of_a_site(aivsim, flushed):
    result = aivsim.run(flushed, "--junit", "r.xml", "--html", "r.html", "--trace", "t.json")
    (site,) = result.case["sites"]
    assert (result.code, result.case["language"], site["site"]) == (1, "ascend_c", SITE)
    assert site["stack"] == [{"file": str(SOURCE), "line": LINE, "function": FUNCTION}]
    for text in [result.stdout, html.unescape((aivsim.folder / "r.xml").read_text())]:
        assert f"site {SITE}: Div INTRINSIC" in text and FRAME in text
    assert (
        f"in <b>div_list&lt;true&gt;</b> at {SOURCE}:{LINE}"
        in (aivsim.folder / "r.html").read_text()
    )
    events = json.loads((aivsim.folder / "t.json").read_text())["traceEvents"]
    assert [e["args"]["source"] for e in events if e["name"] == "Div"] == [f"{SOURCE}:{LINE}"]


def test_a_finding_has_its_stack(aivsim, flushed):
    result = aivsim.run({**flushed, "tiling": {"set": {"lengths[0]": 64}}})
    finding = result.case["findings"][0]
    assert finding["stack"] == [
        {"file": str(SOURCE), "line": finding["line"], "function": FUNCTION}
    ]
    assert f"in {FUNCTION} at {SOURCE}:{finding['line']}" in result.stdout


def test_the_advice_gives_a_config_for_the_line(aivsim, flushed):
    aivsim.write("case.yaml", flushed)
    result = aivsim.json("advise", "case.yaml")
    (advice,) = result.report["advice"]
    assert (result.code, advice["sites"]) == (0, {SITE: "PRECISION_1ULP_FTZ_FALSE"})
    assert advice["details"][0]["stack"][0]["function"] == FUNCTION
    assert advice["paste"]["ascend_c"].splitlines() == [
        "static constexpr DivConfig div_1ulp_ftz_false = {DivAlgo::PRECISION_1ULP_FTZ_FALSE};",
        "// Call Div<T, div_1ulp_ftz_false>(...) at:",
        f"//   {SITE}",
    ]
    assert "Use DivConfig{DivAlgo::PRECISION_1ULP_FTZ_FALSE}" in result.stdout
    aivsim.write("case.yaml", (aivsim.folder / "case.yaml").read_text() + advice["paste"]["yaml"])
    assert aivsim("run", "case.yaml").code == 0


def test_tile_folds_the_equal_elements_of_an_array(aivsim, flushed):
    aivsim.write("case.yaml", flushed)
    assert " lengths[0]=2 lengths[1.." in aivsim("tile", "case.yaml").stdout
