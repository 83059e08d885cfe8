"""The vendor's TTK kernel CSV."""

import csv
import io
from pathlib import Path

import pytest
import yaml

SAMPLE = Path(__file__).parent / "data" / "ttk_rows.csv"
TEXT = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
SKIPPED = {
    "other_op": "there is no operator for gelu",
    "disabled": "is_enabled",
    "other_chip": "soc_series",
    "other_dtype": "complex128",
    "mixed": "mixing float16 and float32",
    "volume": "a depth of 1",
}
DIV = {
    "op_name": "div",
    "input_shapes": "((8,), (8,))",
    "input_dtypes": "('float32',)",
    "output_shapes": "((8,),)",
}


def saved(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def converted(aivsim, path):
    result = aivsim("convert", path)
    assert result.code == 0, result.stderr
    return yaml.safe_load(result.stdout)["cases"]


def one_row(aivsim, **cells):
    row = {**DIV, **cells}
    return aivsim.write("row.csv", saved([row.keys(), row.values()]))


def outcomes(result):
    return [(c["name"], c["status"], c["message"], c["outputs"]) for c in result.cases]


def test_rows_run_or_are_skipped_with_the_reason(aivsim):
    result = aivsim.json("run", SAMPLE)
    assert result.code == 0, result.stdout
    assert len(result.cases) == len(ROWS) - 1
    for case in result.cases:
        assert case["status"] == ("skipped" if case["name"] in SKIPPED else "passed")
        assert SKIPPED.get(case["name"], "") in case["message"]


def test_the_conversion_gives_identical_results(aivsim):
    aivsim.write("converted.yaml", aivsim("convert", SAMPLE).stdout)
    assert outcomes(aivsim.json("run", "converted.yaml")) == outcomes(aivsim.json("run", SAMPLE))


def test_soc_series_follows_the_device(aivsim):
    statuses = aivsim.json("tile", SAMPLE, "--set", "device=ascend910b").statuses
    assert (statuses["pool_same"], statuses["other_chip"]) == ("skipped", "passed")


def test_every_documented_operator_has_a_row(aivsim):
    names = {row[0]: row[1] for row in ROWS}
    ours = {names[c["name"]]: c["op"] for c in converted(aivsim, SAMPLE) if "skip" not in c}
    ours["div"] = converted(aivsim, one_row(aivsim))[0]["op"]
    assert ours == {
        **{name: name for name in ("div", "rsqrt", "reciprocal")},
        **{
            f"sync_batch_norm_{n}": f"sync_batch_norm_{n}"
            for n in ("gather_stats", "gather_stats_fused")
        },
        "real_div": "div",
        "sqrt": "sqrt",
        "max_pool3_d": "max_pool3d",
        "resize_bilinear_v2": "interpolate",
        "resize_linear": "interpolate",
        "resize_bilinear_v2_grad": "interpolate_grad",
        "resize_linear_grad": "interpolate_grad",
        "conv3d_transpose_v2": "conv2d_transpose",
        "conv3d_backprop_input_v2": "conv2d_transpose",
        "conv3d_backprop_filter_v2": "conv2d_transpose_grad",
    }


def test_attributes_are_translated(aivsim):
    attrs = {case["name"]: case.get("attrs") for case in converted(aivsim, SAMPLE)}
    assert attrs["pool_same"] == {
        "data_format": "NDHWC",
        "pad_mode": "SAME",
        "kernel_size": [2, 3, 1],
        "strides": [2, 3, 1],
    }
    assert attrs["bilinear"] == {
        "mode": "bilinear",
        "data_format": "NHWC",
        "align_mode": 1,
        "size": [7, 9],
    }
    assert attrs["bilinear_grad"] == {"mode": "bilinear", "scale_factor": [2.5, 1.5]}
    assert attrs["transpose"] == {
        "stride": [2, 3],
        "dilation": [1, 2],
        "padding": [1, 0, 2, 1],
        "output_padding": [1, 0],
        "groups": 2,
    }


@pytest.mark.parametrize(
    "content",
    [
        saved(ROWS).encode("utf-8-sig"),
        saved(ROWS, delimiter=";").replace("0.0001", "0,0001").encode(),
        saved(ROWS, delimiter="\t").encode("utf-16"),
        saved(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
        saved([["Cases"], [], *ROWS[:3], [""] * 14, [], ROWS[0], *ROWS[3:]]).encode(),
        saved([f" {cell} " for cell in (row + [""] * 14)[13::-1]] for row in ROWS).encode(),
        TEXT.rstrip().encode("gbk"),
    ],
    ids=["excel", "semicolons", "utf16", "mac", "title_and_blanks", "reordered", "gbk_remark"],
)
def test_a_spreadsheet_saves_the_same_cases(aivsim, content):
    (aivsim.folder / "saved.CSV").write_bytes(content)
    assert converted(aivsim, "saved.CSV") == converted(aivsim, SAMPLE)


ONE_TO_THREE = {"uniform": [1, 3], "plant": [1, 3]}
DEFAULT = {"uniform": [-2, 2], "plant": [-2, 2]}


@pytest.mark.parametrize(
    ("ranges", "x", "y"),
    [
        ("", DEFAULT, DEFAULT),
        ("(1, 3)", ONE_TO_THREE, ONE_TO_THREE),
        ("((1, 3))", ONE_TO_THREE, ONE_TO_THREE),
        ("[None, [1, 3],]", DEFAULT, ONE_TO_THREE),
        ("(((1, 3), (None, None)),)", ONE_TO_THREE, DEFAULT),
        ("((5, 5), (1, 3, 7))", {"constant": 5}, {"uniform": [1, 3], "plant": [1, 3, 7]}),
        (
            "((nan, nan), (-inf, inf))",
            {"constant": "nan"},
            {"signed_log_uniform": [2.0**-126, "inf"], "plant": ["-inf", "inf"]},
        ),
    ],
)
def test_ranges(aivsim, ranges, x, y):
    (case,) = converted(aivsim, one_row(aivsim, input_data_ranges=ranges))
    form = {"shape": [8], "dtype": "float32"}
    assert case["inputs"] == {"x": {**form, **x}, "y": {**form, **y}}


@pytest.mark.parametrize("tolerances", ["((0.5, 0.25),)", "(0.5, 0.25)", "(((0.5, 0.25),),)"])
def test_the_second_number_is_a_share_and_a_lone_pair_covers_all_outputs(aivsim, tolerances):
    row = dict(zip(ROWS[0], ROWS[1], strict=True)) | {"precision_tolerances": tolerances}
    (case,) = converted(aivsim, one_row(aivsim, **row))
    rules = [(out.get("rtol"), out.get("share"), out["atol"]) for out in case["expect"].values()]
    assert rules == [(0.5, 0.25, 0.0001)] * 4


def test_a_row_may_bring_its_own_data(aivsim):
    (aivsim.folder / "ones.bin").write_bytes(b"\x00\x00\x80\x3f" * 8)
    (aivsim.folder / "twos.bin").write_bytes(b"\x00\x00\x00\x40" * 8)
    inputs = "('twos.bin', 'ones.bin')"
    for golden, code in (("twos.bin", 0), ("ones.bin", 1)):
        row = one_row(aivsim, manual_input_binaries=inputs, manual_golden_binaries=f"('{golden}',)")
        assert aivsim("run", row).code == code


@pytest.mark.parametrize("own", ["mine", "real_div"])
def test_a_users_kernel_takes_the_rows_of_its_name_and_the_rest_run_as_before(aivsim, own):
    assert aivsim("new", own).code == 0
    row = {"testcase_name": "", **DIV, "attributes": ""}
    rows = [
        row | {"testcase_name": "own", "op_name": own, "attributes": "{'eps': 0.5, '@padding': 0}"},
        row | {"testcase_name": "built_in"},
        row | {"testcase_name": "unsupported", "attributes": "{'eps': 0.5}"},
        row | {"testcase_name": "unknown", "op_name": "gelu"},
    ]
    aivsim.write("suite/a.csv", saved([row.keys(), *(each.values() for each in rows)]))
    cache = {"XDG_CACHE_HOME": str(aivsim.folder)}
    args = ["suite/a.csv", "--set", f"kernel={own}.c"]
    result = aivsim.json("run", *args, env=cache)
    assert (result.code, [(case["op"], case["status"]) for case in result.cases]) == (
        0,
        [(own, "passed"), ("div", "passed"), ("div", "skipped"), ("gelu", "skipped")],
    )
    assert [len(case["warnings"]) for case in result.cases] == [0, 1, 0, 0]
    assert outcomes(result)[1:3] == outcomes(aivsim.json("run", "suite/a.csv"))[1:3]
    aivsim.write("a.yaml", aivsim("convert", *args, env=cache).stdout)
    assert outcomes(aivsim.json("run", "a.yaml", env=cache)) == outcomes(result)


@pytest.mark.parametrize("name", ["统计".encode("gbk"), b"\xf4\x90\x80\x80"])
def test_a_name_that_is_not_utf8_is_refused(aivsim, name):
    path = one_row(aivsim, testcase_name="NAME")
    path.write_bytes(path.read_bytes().replace(b"NAME", name))
    assert "testcase_name is not UTF-8" in aivsim("convert", path).stderr


def test_a_wrong_output_shape_fails(aivsim):
    assert aivsim("run", one_row(aivsim, output_shapes="((9,),)")).code == 1


def test_a_bad_row_fails_only_itself_and_is_never_evaluated(aivsim):
    bad = {**DIV, "input_shapes": "__import__('os').getpid()"}
    aivsim.write("a.csv", saved([DIV.keys(), bad.values(), DIV.values()]))
    result = aivsim.json("run", "a.csv")
    assert (result.code, result.statuses) == (2, {"a_1": "error", "a_2": "passed"})
    assert "a.csv:2:5: cannot read input_shapes" in result.cases[0]["message"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2\n", "no header with an op_name column"),
        ("PK\x03\x04", "save a workbook as CSV"),
        ("testcase_name,api_name\n", "API form"),
        ("op_name,input_shapes\n", "no input_dtypes column"),
        (",".join(DIV) + ",op_name\n", "repeated column"),
        (",".join(DIV) + '\ndiv,"((8,),)\n', "a.csv:2:5: invalid CSV"),
        (",".join(DIV) + "\n" + ",".join(DIV.values()), "more cells than the header"),
    ],
)
def test_a_bad_file_is_refused(aivsim, content, message):
    aivsim.write("a.csv", content)
    result = aivsim("convert", "a.csv")
    assert result.code == 2
    assert message in result.stderr


@pytest.mark.parametrize("title", ['Cases for a 5" board', '"Never closed'])
def test_a_title_with_a_quote_in_a_tsv(aivsim, title):
    header = "op_name\tstc_inputs\tstc_input_dtypes\tstc_outputs\tinput_data_ranges"
    row = "div\t((4, 1), (3,))\tfloat32\tELEWISE\t(-float('inf'), float('-1'))"
    aivsim.write("rows.tsv", f"{title}\r\n{header}\r\n{row}\r\n\t((\r\n")
    result = aivsim("convert", "rows.tsv")
    (case,) = yaml.safe_load(result.stdout)["cases"]
    assert case["expect"]["z"]["shape"] == [4, 3]
    assert [float(bound) for bound in case["inputs"]["x"]["uniform"]] == [float("-inf"), -1]
    assert "rows.tsv:4:" in result.stderr
