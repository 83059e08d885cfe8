"""Times the workloads in PyTorch. Reads them as JSON on standard input, a case to a line, and
answers each with its median seconds."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F

Tensors = dict[str, Any]
Attrs = dict[str, Any]
RUNS = 15


def gather_stats(t: Tensors, attrs: Attrs) -> Any:
    counts, momentum, eps = t["counts"][:, None], 0.01, 1e-5
    total = counts.sum()
    mean = (t["mean"] * counts / total).sum(0)
    spread = (((1 / t["invstd"]) ** 2 - eps + (t["mean"] - mean) ** 2) * counts).sum(0)
    return (
        1 / torch.sqrt(spread / total + eps),
        (1 - momentum) * t["running_mean"] + momentum * mean,
        (1 - momentum) * t["running_var"] + momentum * spread / (total - 1),
    )


# The gradients call the backward kernels themselves, so no forward pass is timed with them.
OPERATORS: dict[str, Callable[[Tensors, Attrs], Any]] = {
    "div": lambda t, a: t["x"] / t["y"],
    "sync_batch_norm_gather_stats_fused": gather_stats,
    "sync_batch_norm": lambda t, a: F.batch_norm(
        t["x"], None, None, t["weight"], t["bias"], True, a["momentum"], a["eps"]
    ),
    "max_pool3d": lambda t, a: F.max_pool3d(
        t["x"], a["kernel_size"], a["strides"], ceil_mode=a["ceil_mode"], return_indices=True
    ),
    "interpolate": lambda t, a: F.interpolate(t["x"], a["size"], mode=a["mode"]),
    "interpolate_grad": lambda t, a: torch.ops.aten.upsample_trilinear3d_backward(
        t["grad_y"], a["size"], t["x"].shape, False
    ),
    "grid_sample": lambda t, a: F.grid_sample(t["x"], t["grid"], **a),
    "grid_sample_grad": lambda t, a: torch.ops.aten.grid_sampler_2d_backward(
        t["grad_y"], t["x"], t["grid"], 0, 0, a["align_corners"], [True, True]
    ),
    "conv2d_transpose": lambda t, a: F.conv_transpose2d(t["x"], t["weight"], **a),
    "RowSoftmax": lambda t, a: F.softmax(t["x"], -1),
    "RmsNorm": lambda t, a: F.rms_norm(t["x"], t["gamma"].shape, t["gamma"], 1e-6),
}


def median_seconds(case: dict[str, Any]) -> float:
    tensors = {
        name: torch.empty(spec["shape"])
        .uniform_(*spec["uniform"])
        .to(getattr(torch, spec.get("dtype", "float32")))
        for name, spec in case["inputs"].items()
    }
    times = []
    for _ in range(2 + RUNS):
        start = time.perf_counter()
        OPERATORS[case["op"]](tensors, case.get("attrs", {}))
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:])


if __name__ == "__main__":
    print(json.dumps(torch.__version__), flush=True)
    for line in sys.stdin:
        print(median_seconds(json.loads(line)), flush=True)
