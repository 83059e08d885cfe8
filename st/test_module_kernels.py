"""Bare Ascend C kernels, launched from Python."""

import os
import re
import signal
import sys

import aivsim
import numpy as np
import pytest
from conftest import ROOT

SOURCE = ROOT / "st/python/kernels.asc"
PLAN = {
    "big": 2**60 + 3,
    "small": 0.5,
    "brain": 1 + 3 / 256,
    "flag": True,
    "spans": [{"first": 0, "steps": []}, {"first": 7, "steps": (1, 2, -3)}],
    "weights": np.array([1.5, 2.5]),
}


def line_of(comment):
    lines = SOURCE.read_text().splitlines()
    (number,) = (i + 1 for i, line in enumerate(lines) if line.endswith(f"// {comment}"))
    return number


@pytest.fixture(scope="module")
def module():
    return aivsim.compile(SOURCE)


@pytest.fixture
def xyz():
    return np.arange(32, dtype=np.float32), np.full(32, 2, np.float32), np.zeros(32, np.float32)


def test_a_launch_writes_into_its_arrays(module, xyz):
    x, y, _ = xyz
    wide = np.full(64, -1, np.float32)
    run = module.divide[3].run(x, y, wide[::2], count=8)
    assert wide[::2].tolist() == [*(x[:24] / 2), *[-1] * 8] and (wide[1::2] == -1).all()
    assert (run.tiling["cores"], run.sites[0].line) == (3, line_of("the division"))
    module.divide[4](x, y, x, 8)
    assert x.tolist() == [i / 2 for i in range(32)]


def test_large_arrays(module):
    x = np.arange(1 << 19, dtype=np.float32)
    y, z = np.full_like(x, 2), np.full_like(x, -1)
    module.divide[31](x, y, z, 1 << 14)
    assert np.array_equal(z[: 31 << 14], x[: 31 << 14] / 2) and (z[31 << 14 :] == -1).all()
    module.divide[32](x, y, aivsim.out(z), 1 << 14)
    assert np.array_equal(z, x / 2) and np.array_equal(x, np.arange(1 << 19))


def test_one_change_in_an_array_that_is_copied_in_parts(module):
    y = np.zeros(5 << 20, np.int32)
    module.stage[1](np.array([5], np.int32), y[::-1], aivsim.workspace(64), True)
    module.stage[1](np.array([6], np.int32), y[1:], aivsim.workspace(64), True)
    assert (y[-1], y[1], np.count_nonzero(y)) == (5, 6, 2)


@pytest.mark.parametrize("size", [16, 1 << 18])
@pytest.mark.parametrize("check", [True, False])
def test_a_kernel_that_runs_again_on_one_thread_updates_its_array_once(module, capsys, size, check):
    counts = np.zeros(size, np.float32)
    module.count_up[2].run(counts, threads=2, check=check)
    assert counts[:16].tolist() == [1] * 16
    assert capsys.readouterr().err.count("counting") == 2


def test_a_finding_raises_with_its_line(module, xyz):
    with pytest.raises(aivsim.KernelError, match=f"kernels.asc:{line_of('the copy in')}") as caught:
        module.divide[5](*xyz, 8)
    finding = caught.value.findings[0]
    assert (caught.value.failure, finding.buffer, finding.core) == ("gm_overrun", "x", 4)
    assert (finding.file, finding.line) == (str(SOURCE), line_of("the copy in"))


def test_a_failed_run_does_not_give_its_outputs_freely(module, xyz):
    x, y, z = xyz
    run = module.divide[3].run(x, y, aivsim.out(z), 8)
    assert not run.passed and [each.kind for each in run.findings] == ["unwritten_output"]
    assert run.unchecked_outputs["z"][2] == 1
    with pytest.raises(aivsim.KernelError):
        _ = run.outputs


@pytest.mark.parametrize("check", [True, False])
def test_a_large_output_has_nothing_of_an_earlier_call(module, check):
    x = np.ones(1 << 19, np.float32)
    z, size = np.empty_like(x), 1 << 14
    module.divide[32](x, x, aivsim.out(z), size, check=check)
    x.flags.writeable = False
    run = module.divide[31].run(x, x, aivsim.out(z), size, check=check)
    assert run.passed != check and (z[:-size] == 1).all() and np.isnan(z[-size:]).all()


def test_a_large_output_that_is_read_first(module):
    y = np.empty(1 << 18, np.float32)
    module.add_one[1](aivsim.out(y), y.size, y.size)
    run = module.add_one[1].run(aivsim.out(y), y.size, 100)
    assert [each.kind for each in run.findings] == ["undefined_data"]
    assert np.flatnonzero(y != 1).tolist() == [100] and np.isnan(y[100])


def test_shared_arrays(module):
    x = aivsim.share(np.arange(1 << 19, dtype=np.float32))
    y, z = aivsim.share(np.full_like(x, 2)), aivsim.share(np.zeros_like(x))
    y.flags.writeable = False
    module.divide[32](x, y, x, 1 << 14)
    module.divide[32](x, y, aivsim.out(z), 1 << 14)
    assert np.array_equal(x, np.arange(1 << 19) / 2) and np.array_equal(z, x / 2)
    counts = aivsim.share(np.zeros(1 << 18, np.float32))
    module.count_up[2].run(counts, threads=2)
    assert counts[0] == 1


def test_more_shared_arrays_than_one_request_can_carry(module):
    files = len(os.listdir("/proc/self/fd"))
    total = np.zeros(1, np.float32)
    module.sum16[1](total, *(aivsim.share(np.full(1 << 18, 2**i, np.float32)) for i in range(16)))
    assert total[0] == 2**16 - 1 and len(os.listdir("/proc/self/fd")) < files + 8


def test_an_unchecked_kernel_cannot_change_a_shared_input(module):
    y = aivsim.share(np.zeros(1 << 18, np.float32))
    y.flags.writeable = False
    module.add_one[1](y, y.size, y.size, check=False)
    assert not y.any()


def test_a_read_only_array_is_an_input(module, xyz):
    xyz[2].flags.writeable = False
    with pytest.raises(aivsim.KernelError, match="'z'"):
        module.divide[4](*xyz, 8)
    assert not xyz[2].any()


def test_a_written_array_may_not_overlap_another(module, xyz):
    x, y, _ = xyz
    with pytest.raises(ValueError, match="writes z, which overlaps x"):
        module.divide[1](x[:16], y, x[8:], 8)
    assert x.tolist() == list(range(32))


@pytest.mark.parametrize("name", ["plans::by_value", "plans::by_address"])
def test_a_dict_is_a_tiling_struct(module, name):
    seen = np.empty(8, np.float32)
    module[name][1](PLAN, aivsim.out(seen))
    assert seen.tolist() == [3, 0.5, 1 + 4 / 256, 1, 7, -3, 2.5, 0]


def test_a_workspace_starts_undefined(module):
    x, y = np.array([5], np.int32), np.zeros(1, np.int32)
    module.stage[1](x, y, aivsim.workspace(64), True)
    assert y[0] == 5
    module.stage[1](None, y, aivsim.workspace(64), True)
    assert y[0] == -1
    with pytest.raises(aivsim.KernelError, match="workspace"):
        module.stage[1](x, y, aivsim.workspace(64), False)


def test_simt_code_takes_a_grid_and_a_block(module):
    y = np.empty((2, 2, 3), np.uint32)
    module.reverse[(1, 2), (3, 2)](aivsim.out(y))
    assert y.tolist() == [[[12, 11, 10], [2, 1, 0]], [[112, 111, 110], [102, 101, 100]]]
    with pytest.raises(aivsim.KernelError, match="1024"):
        module.reverse[1, 1025](np.zeros(1025, np.uint32))
    with pytest.raises(TypeError, match=r"reverse\[grid, block\]"):
        module.reverse[8]


@pytest.mark.parametrize(
    "name, sizes, line",
    [("mix", 1, "the scalar's mix"), ("mix_in_threads", (1, 1), "the thread's mix")],
)
def test_a_half_is_checked_on_its_way_into_and_out_of_a_call(module, name, sizes, line):
    x, y = np.ones(2, np.float16), np.empty(2, np.float16)
    module[name][sizes](x, aivsim.out(y), 1, 1)
    assert y.tolist() == [4.375, 4.375]
    for places, buffer in [((9, 1), "x"), ((1, 9), "y")]:
        (found,) = module[name][sizes].run(x, y, *places).findings
        assert (found.kind, found.buffer, found.line) == ("gm_overrun", buffer, line_of(line))


def test_a_race_that_is_only_a_warning_has_one_result(module):
    y = np.empty(20000, np.uint32)
    for _ in range(10):
        run = module.scatter[8, 64].run(aivsim.out(y), y.size, threads=2)
        assert run.passed and run.findings[0].kind == "core_race" and (y == 7).all()


@pytest.mark.parametrize("count", [1001, (1 << 20) + 1])
def test_the_last_word_of_a_tensor_ends_in_zeros(module, count):
    y = np.zeros(1, np.uint32)
    for size in (count + 2, count):
        module.last_word[1, 1](np.ones(size, np.uint8), y, size)
    assert y[0] == 1


def test_an_instance_of_a_template(module):
    y = np.zeros(1, np.float16)
    with pytest.raises(AttributeError, match="store is a template"):
        module.store[1](y, 1.5)
    module["store<half>"][1](y, 1.5)
    assert y[0] == 1.5


def test_advice_names_the_line(module, xyz):
    x, y, z = xyz
    x[1] = 2e-38
    advice = module.divide[4].advise(x, y, z, 8, expect={"z": x / y}, tolerance={"max_ulp": 1})
    assert advice.sites == {f"kernels.asc:{line_of('the division')}": "PRECISION_1ULP_FTZ_FALSE"}
    assert not z.any()
    module.divide[4](x, y, z, 8, precision=advice.precision)
    assert z[1] > 0
    with pytest.raises(ValueError, match="expect is needed"):
        module.divide[4].advise(x, y, z, 8)


@pytest.mark.parametrize("hangs, failure", [(False, "crash"), (True, "timeout")])
def test_the_interpreter_outlives_the_kernel(module, xyz, capsys, hangs, failure):
    with pytest.raises(aivsim.KernelError) as caught:
        module.misbehave[1](hangs, timeout=0.5 if hangs else None)
    assert caught.value.failure == failure and "kernels.asc:" in str(caught.value)
    assert capsys.readouterr().err == "[core 0] started\n"
    module.divide[4](*xyz, 8)
    assert xyz[2][4] == 2


def test_ctrl_c_ends_a_hang(module, xyz, monkeypatch):
    class Interrupter:
        def write(self, text):
            signal.setitimer(signal.ITIMER_REAL, 0.02)  # Python is waiting again by then

    monkeypatch.setattr(sys, "stderr", Interrupter())
    alarm = signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
    interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            module.misbehave[1](True)
    finally:
        signal.signal(signal.SIGALRM, alarm)
        signal.signal(signal.SIGINT, interrupt)
    module.divide[4](*xyz, 8)
    assert xyz[2][4] == 2


@pytest.mark.parametrize(
    "kind, pattern, change",
    [
        (TypeError, "plan: Plan has no field 'bigg'; did you mean big", {"bigg": 1}),
        (TypeError, r"plan\.big must be an integer", {"big": 1.5}),
        (ValueError, r"plan\.big must be from", {"big": 2**63}),
        (ValueError, r"plan\.small is 70000", {"small": 70000}),
        (ValueError, r"plan\.weights has room for 4", {"weights": [0] * 5}),
        (TypeError, r"plan lacks the field spans\[0\]\.steps", {"spans": [{"first": 1}]}),
    ],
)
def test_a_wrong_field_is_named(module, xyz, kind, pattern, change):
    with pytest.raises(kind, match=pattern):
        module["plans::by_value"][1]({**PLAN, **change}, xyz[2])


def test_a_wrong_launch_is_named(module, xyz):
    x, y, z = xyz
    for kind, pattern, launch in [
        (TypeError, "number of blocks", lambda: module.divide(x, y, z, 8)),
        (ValueError, "blocks", lambda: module.divide[0]),
        (TypeError, "needs the argument count", lambda: module.divide[1](x, y, z)),
        (ValueError, "count must be from 0", lambda: module.divide[1](x, y, z, -8)),
        (TypeError, "^y must be a NumPy array", lambda: module.divide[1](x, 2, z, 8)),
        (TypeError, "^x is float32.*int32", lambda: module.stage[1](x, y, None, True)),
        (AttributeError, "did you mean divide", lambda: module.divde),
        (ValueError, "source", lambda: aivsim.compile("missing.asc")),
    ]:
        with pytest.raises(kind, match=pattern):
            launch()


def test_the_manuals_code_runs(monkeypatch):
    blocks = re.findall(
        r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.S | re.M
    )
    monkeypatch.chdir(ROOT)
    names = {}
    exec("".join(blocks), names)
    assert names["advice"].found
