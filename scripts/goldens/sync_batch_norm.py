"""Goldens for the sync batch norm family. Each is PyTorch's batch norm of one whole batch."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from golden import Case

MOMENTUM = 0.1
EPS = 1e-3
RUNNING = ["running_mean", "running_var"]

# name, dtype, shape of x, rank_sizes
BATCHES = [
    ("features", "float32", [7, 9], [3, 0, 4]),
    ("images", "float32", [3, 2, 5, 9], [1, 2]),
    ("float16", "float16", [4, 3, 6], [2, 2]),
    ("bfloat16", "bfloat16", [3, 2, 2, 2, 3], [3]),
]


def running_values(case: Case, channels: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Adds both inputs, and returns copies for PyTorch to update."""
    mean = case.uniform("running_mean", [channels])
    variance = case.uniform("running_var", [channels], 0.5, 2)
    return mean.detach().clone(), variance.detach().clone()


def batch_norms() -> Iterator[Case]:
    for name, dtype, shape, rank_sizes in BATCHES:
        attrs = {"rank_sizes": rank_sizes, "momentum": MOMENTUM, "eps": EPS}
        case = Case(name, "sync_batch_norm", dtype, attrs)
        x = case.uniform("x", shape, -1, 3)
        weight, bias = case.uniform("weight", shape[1:2]), case.uniform("bias", shape[1:2])
        mean, variance = running_values(case, shape[1])
        y = F.batch_norm(x, mean, variance, weight, bias, True, MOMENTUM, EPS)
        case.expect("running_mean_out", mean).expect("running_var_out", variance)
        yield case.expect("y", y)
        yield case.gradient(y, without=RUNNING)


def gather(name: str, op: str) -> Case:
    """The inputs are the statistics of each rank's part of a batch."""
    case = Case(name, op, attrs={"momentum": MOMENTUM, "eps": EPS})
    sizes = [5, 2, 9, 4]
    x = Case(name, op).uniform("x", [sum(sizes), 11], -1, 3).detach()
    ranks = x.split(sizes)
    if op.endswith("fused"):
        case.given("mean", torch.stack([rank.mean(0) for rank in ranks]))
        variances = torch.stack([rank.var(0, correction=0) for rank in ranks])
        case.given("invstd", (variances + EPS).rsqrt())
        case.given("counts", sizes)
    else:
        case.given("total_sum", torch.stack([rank.sum(0) for rank in ranks]))
        case.given("total_square_sum", torch.stack([rank.square().sum(0) for rank in ranks]))
        case.given("sample_count", sizes, "int32")
    mean, variance = running_values(case, x.shape[1])
    _, mean_all, invstd_all = torch.native_batch_norm(
        x, None, None, mean, variance, True, MOMENTUM, EPS
    )
    case.expect("mean_all", mean_all).expect("invstd_all", invstd_all)
    return case.expect("running_mean_out", mean).expect("running_var_out", variance)


def cases() -> Iterator[Case]:
    yield gather("from_moments", "sync_batch_norm_gather_stats_fused")
    yield gather("from_sums", "sync_batch_norm_gather_stats")
    yield from batch_norms()
