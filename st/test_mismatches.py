"""A mismatch says where the wrong elements lie, and which core and line wrote them."""

import html
import re

import numpy as np
import pytest
from conftest import ROOT
from test_ascendc_cases import DIV_LIST, div_list

TILING = {"cores": 4, "ub_bytes": 4096}


def roots(aivsim, wrong, *args):
    """Runs a correct kernel against values that differ where `wrong` is set."""
    np.save(aivsim.folder / "y.npy", np.where(wrong, 3, 2).astype(np.float32))
    case = {
        "op": "sqrt",
        "tiling": TILING,
        "inputs": {"x": {"shape": list(wrong.shape), "constant": 4}},
        "expect": {"y": {"file": "y.npy"}},
    }
    return aivsim.run(case, *args)


def marked(shape, where):
    wrong = np.zeros(shape, bool)
    wrong[where] = True
    return wrong


def patterns(result):
    return [text for text in result.case["outputs"]["y"]["patterns"] if not text.endswith(" is 2")]


@pytest.mark.parametrize(
    ("shape", "where", "pattern"),
    [
        ((40, 101), np.s_[:, 98:], "are exactly the last 3 columns (98 to 100)"),
        ((40, 101), np.s_[::3, 7], "all lie in column 7"),
        ((40, 101), np.s_[0, 64:], "are exactly the first row (0), and the last 37 columns"),
        ((5, 8, 101), np.s_[2], "are exactly index 2 of axis 0"),
        ((4001,), np.s_[3990:], "are exactly the last 11 elements (3990 to 4000)"),
        ((4001,), np.s_[5::8], "in each group of 8 elements, they lie in lane 5"),
        ((9, 301), np.s_[:, 1::2], "of 2 elements of a row, they lie in the last lane (1)"),
    ],
)
def test_a_pattern_in_the_shape(aivsim, shape, where, pattern):
    result = roots(aivsim, marked(shape, where))
    assert any(pattern in text for text in patterns(result)), patterns(result)
    assert pattern in result.stdout


@pytest.mark.parametrize("seed", range(12))
def test_scattered_errors_have_no_pattern(aivsim, seed):
    wrong = np.zeros(40 * 101, bool)
    wrong[np.random.default_rng(seed).choice(wrong.size, 2**seed, replace=False)] = True
    assert patterns(roots(aivsim, wrong.reshape(40, 101))) == []


def test_the_core_and_the_tiles(aivsim):
    plan = roots(aivsim, np.zeros(8192, bool)).case["tiling"]
    tile, share = plan["chunk"], 8192 // plan["cores"]
    assert share % tile == 0 and share >= 4 * tile
    index = np.arange(8192)

    result = roots(aivsim, (index // share == 2) & (index % 3 == 1))
    first = result.case["outputs"]["y"]["first_mismatch"]
    assert (first["index"], first["core"]) == (2 * share, 2)
    assert (
        "aiv_data_copy"
        in (ROOT / "kernels" / first["file"].split("kernels/")[-1])
        .read_text()
        .splitlines()[first["line"] - 1]
    )
    assert "core 2 wrote them all" in patterns(result)
    assert f"core 2 wrote it at {first['file']}:{first['line']}" in result.stdout

    ends = patterns(roots(aivsim, index % tile >= tile - 3))
    assert "they all lie at a tile's end: in the last 3 elements of a copy to GM" in ends
    tails = patterns(roots(aivsim, index % share >= share - tile))
    assert "they all come from a core's last write to this output" in tails
    assert not any("core" in text for text in ends)


def test_elements_that_nothing_wrote(aivsim):
    case = div_list(inputs={"xs": [{"shape": [40], "constant": 4}]}, attrs={"scale": 1})
    case |= {"expect": {"ys": [{"shape": [40], "constant": 4}]}}
    case["inputs"].pop("divisor", None)
    (output,) = aivsim.run({**case, "tiling": {"set": {"lengths[0]": 32}}}).case["outputs"].values()
    assert output["first_mismatch"]["core"] == -1
    assert output["patterns"] == [
        "the wrong elements are exactly the last 8 elements (32 to 39)",
        "every wrong element is nan",
        "no core wrote any of them",
    ]


def test_the_line_of_ascend_c_that_wrote_it(aivsim):
    expect = {"ys": [{"values": [2, 4, 6]}, {"values": [[8], [11]]}]}
    result = aivsim.run(div_list(attrs={"scale": 1}, expect=expect), "--html", "r.html")
    first = result.case["outputs"]["ys[1]"]["first_mismatch"]
    text = (DIV_LIST / "op_kernel/div_list.cpp").read_text().splitlines()[first["line"] - 1]
    assert "DataCopyPad(Member<T>(ys" in text and first["position"] == [1, 0]
    assert first["stack"][0]["line"] == first["line"]
    page = html.unescape((aivsim.folder / "r.html").read_text())
    assert f'<div class="here"><i>{first["line"]}</i><code>{text}</code>' in page


def test_the_second_run_changes_no_output(aivsim):
    passed = roots(aivsim, np.zeros(100, bool), "--out", "a").case["outputs"]["y"]
    failed = roots(aivsim, np.ones(100, bool), "--out", "b").case["outputs"]["y"]
    assert passed["digest"] == failed["digest"] and "patterns" not in passed
    a, b = (next((aivsim.folder / name).rglob("y.npy")).read_bytes() for name in "ab")
    assert a == b


def test_the_page_maps_the_wrong_elements(aivsim):
    roots(aivsim, marked((3, 256), np.s_[1:, 249:]), "--html", "r.html")
    paths = dict(re.findall(r'"shade(\d)" d="(.*?)"', (aivsim.folder / "r.html").read_text()))
    assert paths == {
        "1": "",
        "2": "M992 24h8v24h-8zM992 48h8v24h-8z",
        "3": "M1000 24h24v24h-24zM1000 48h24v24h-24z",
    }


def test_the_page_quotes_the_line_of_a_finding(aivsim):
    inputs = {"xs": [{"values": [1, 2]}], "divisor": {"values": [2, 4]}}
    case = div_list(inputs=inputs, tiling={"set": {"lengths[0]": 64}})
    finding = aivsim.run(case, "--html", "r.html").case["findings"][0]
    text = (DIV_LIST / "op_kernel/div_list.cpp").read_text().splitlines()[finding["line"] - 1]
    assert f"<code>{text}</code>" in html.unescape((aivsim.folder / "r.html").read_text())


def test_many_failures_with_one_cause_are_explained_once(aivsim):
    inputs = {"x": {"shape": [64], "uniform": [1e-39, 2e-39]}, "y": {"shape": [64], "constant": 1}}
    content = {"op": "div", "inputs": inputs, "matrix": {"seed": list(range(94))}}
    lines = aivsim.run(content, "--quiet").stdout.splitlines()
    assert len(lines) < 20 and lines[-1] == "0 passed, 94 failed"
    assert "and 93 more cases have one cause" in lines[-2]
