"""Case files as people type and save them, and device profiles."""

import pytest

CASE = """\
# Größe
op: div
inputs:
  x: {shape: [40], uniform: [1.0e-05, 2.0], specials: false}
  y: {values: [3.0]}
"""


def digest(result):
    assert result.code == 0, result.stdout + result.stderr
    return result.case["outputs"]["z"]["digest"]


@pytest.mark.parametrize(
    "saved",
    [
        CASE.encode("utf-8-sig"),
        CASE.replace("\n", "\r\n").encode(),
        CASE.encode("utf-16"),
        b"\xfe\xff" + CASE.encode("utf-16-be"),
        f"%YAML 1.1\n---\n{CASE}...\n---\n".encode(),
        CASE.replace("1.0e-05", "1e-5").replace("false", "False").replace("3.0", "0x3").encode(),
        CASE.replace("[40]", "!!python/tuple [40]").replace("3.0", "'3'").encode(),
    ],
    ids=["bom", "crlf", "utf16le", "utf16be", "markers", "spellings", "dumped"],
)
def test_a_file_saved_another_way_gives_the_same_bits(aivsim, saved):
    (aivsim.folder / "试验 é.yaml").write_bytes(saved)
    result = aivsim.json("run", "试验 é.yaml")
    assert result.case["name"] == "试验 é"
    assert digest(result) == digest(aivsim.run(CASE))


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (
            CASE.encode("latin-1"),
            "a.yaml:1:6: invalid trailing UTF-8 octet; save the file as UTF-8",
        ),
        (f"{CASE}---\n{CASE}".encode(), "a.yaml:8:1: a second YAML document"),
        (CASE.replace("  y", "\ty").encode(), "indent with spaces"),
        (CASE.replace("op: ", "op:\xa0").encode(), "a no-break space"),
        (f"```yaml\n{CASE}```\n".encode(), "Markdown fence"),
        (f"{CASE}format: 2\n".encode(), "a.yaml:6:9: format must be 1"),
        (f"{CASE}seed: !include s\n".encode(), "the tag '!include' is not supported"),
        (f"{CASE}seed: &a [*a]\n".encode(), "the alias *a has no anchor"),
        (f"{CASE}op: sqrt\n".encode(), "a.yaml:6:1: repeated key 'op'"),
        (CASE.replace("shape", "shpae").encode(), "a.yaml:4:7: unknown key 'shpae'"),
        (b"- op: div\n", "must be a mapping"),
        (b"# nothing\n", "the file is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(aivsim, saved, message):
    (aivsim.folder / "a.yaml").write_bytes(saved)
    result = aivsim("run", "a.yaml")
    assert result.code == 2
    assert message in result.stdout + result.stderr


def test_defaults_may_follow_the_cases_and_anchors_cross_them(aivsim):
    result = aivsim.run(
        "cases:\n- &first {name: a, inputs: {x: {values: [4]}}}\n- 7\n- {<<: *first, name: b}\n"
        "- {skip: later, op: nothing}\nop: sqrt\nexpect: {y: {values: [2]}}\n"
    )
    assert result.statuses == {"a": "passed", "case_2": "error", "b": "passed", "case_4": "skipped"}


def test_matrix_names_and_order(aivsim):
    result = aivsim.run(CASE + "name: m\nmatrix: {seed: [1, 2], inputs.x.shape: [[2, 3], 4]}\n")
    assert [(case["name"], case["outputs"]["z"]["shape"]) for case in result.cases] == [
        ("m[seed=1,inputs.x.shape=[2,3]]", [2, 3]),
        ("m[seed=1,inputs.x.shape=4]", [4]),
        ("m[seed=2,inputs.x.shape=[2,3]]", [2, 3]),
        ("m[seed=2,inputs.x.shape=4]", [4]),
    ]


def test_set_wins_over_the_matrix_and_can_remove_it(aivsim):
    varied = CASE + "matrix: {seed: [1, 2]}\n"
    plain = digest(aivsim.run(CASE))
    digests = [c["outputs"]["z"]["digest"] for c in aivsim.run(varied, "--set", "seed=0").cases]
    assert digests == [plain, plain]
    assert digest(aivsim.run(varied, "--set", "matrix=null")) == plain
    assert digest(aivsim.run(CASE, "--set", "seed=1")) != plain


def test_a_folder_run_uses_a_profile_and_skips_its_file(aivsim):
    aivsim.write("suite/small.yaml", "base: Ascend910B\ncores: 3\ntiming: {load: {latency: 1}}\n")
    aivsim.write("suite/a.yaml", CASE.replace("40", "100000") + "device: small.yaml\n")
    result = aivsim.json("run", "suite")
    assert (result.code, result.case["tiling"]["cores"]) == (0, 3)


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ("base: ascend950\ntiming: {lanch: 1}", "p.yaml:2:10: unknown key 'timing.lanch'"),
        ("base: ascend950\ncores: 0", "cores must be a whole number from 1 to 256"),
        ("base: ascend950\nub_bytes: 5000", "a multiple of 32"),
        ("arch: 3510\ncores: 4", "the profile lacks ub_bytes"),
        ("cores: 4", "needs `base`"),
    ],
)
def test_a_bad_profile_is_refused(aivsim, profile, message):
    aivsim.write("p.yaml", profile)
    result = aivsim.run(CASE + "device: p.yaml\n")
    assert result.code == 2
    assert message in result.case["message"]
