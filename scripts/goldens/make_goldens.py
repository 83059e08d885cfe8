#!/usr/bin/env python3
"""Writes configs/goldens/FAMILY.yaml and its data from the family modules beside this script.

It needs PyTorch, NumPy and PyYAML. The tests only read what it wrote.
"""

import argparse
import importlib
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml
from golden import Case, Stored

HERE = Path(__file__).resolve().parent
NOT_FAMILIES = {"golden", "make_goldens", "small_floats"}
FAMILIES = sorted({path.stem for path in HERE.glob("*.py")} - NOT_FAMILIES)
HEADER = """\
# Written by scripts/goldens/make_goldens.py: do not edit.
# Expected values: PyTorch {version} in float64, rounded once to the case's dtype.
"""


class PlainDumper(yaml.SafeDumper):
    """Spells out what cases share, since anchors would make the file hard to read."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


class DataFolder:
    """A family's .npy files. A tensor that several cases share is saved once."""

    def __init__(self, root: Path, family: str) -> None:
        self.root = root
        self.folder = Path("data") / family
        self.saved: dict[int, Path] = {}
        if (root / self.folder).exists():
            shutil.rmtree(root / self.folder)
        (root / self.folder).mkdir(parents=True)

    def entry(self, stem: str, tensor: Stored) -> dict[str, Any]:
        path = self.saved.setdefault(id(tensor), self.folder / f"{stem}.npy")
        np.save(self.root / path, tensor.as_saved())
        return {"file": path.as_posix(), **tensor.rule}


def describe(case: Case, data: DataFolder) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": case.name, "op": case.op, **case.keys}
    if case.attrs:
        entry["attrs"] = case.attrs
    for key, tensors in (("inputs", case.inputs), ("expect", case.expected)):
        entry[key] = {
            name: data.entry(f"{case.name}.{name}", tensor) for name, tensor in tensors.items()
        }
    return entry


def write_family(family: str, root: Path) -> None:
    cases: list[Case] = list(importlib.import_module(family).cases())
    names = [case.name for case in cases]
    for case in cases:
        if names.count(case.name) > 1:
            raise SystemExit(f"{family}: two cases are named {case.name}")
        if not case.expected:
            raise SystemExit(f"{family}: {case.name} expects nothing")
    data = DataFolder(root, family)
    document = {"cases": [describe(case, data) for case in cases]}
    text = yaml.dump(
        document, Dumper=PlainDumper, sort_keys=False, default_flow_style=None, width=120
    )
    version = torch.__version__.split("+")[0]
    (root / f"{family}.yaml").write_text(HEADER.format(version=version) + text, encoding="utf-8")
    print(f"{family}: {len(cases)} cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="default: all of them")
    parser.add_argument("--out", type=Path, default=HERE.parents[1] / "configs" / "goldens")
    arguments = parser.parse_args()
    for family in arguments.families:
        if family not in FAMILIES:
            parser.error(f"there is no family {family}; there are {', '.join(FAMILIES)}")
    torch.set_num_threads(1)  # sums in one order
    for family in arguments.families or FAMILIES:
        write_family(family, arguments.out)


if __name__ == "__main__":
    main()
