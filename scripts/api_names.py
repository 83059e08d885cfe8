"""Prints docs/ascendc_names.md: the names that the device headers declare, as clang++ sees them."""

import re
import subprocess
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[1] / "include"
# Only the 950 has registers and SIMT, and its headers name all that the 910B's do.
OPTIONS = ["-std=c++17", "-D__NPU_ARCH__=3510", f"-I{INCLUDE}", f"-I{INCLUDE}/ascendc/basic"]
SCOPES = {
    "AscendC::": "Memory-based and high-level calls, in `AscendC`",
    "AscendC::Reg::": "Register calls, in `Reg` or `MicroAPI`",
    "AscendC::Simt::": "SIMT calls, in `Simt`",
    "::": "Global functions: SIMT and intrinsics",
}
FUNCTION = re.compile(r"^COMPLETION: (\w+) : \[#(.*?)#\].*\(", re.M)
OWN = re.compile(r"aiv_|aivsim|__tsan|__real_|__wrap_|__builtin")
INTRODUCTION = """# Ascend C calls by name

These tables list every function that a kernel gets from `kernel_operator.h`. A supported function
runs, though a rare overload or dtype may be missing. A refused function stops the build with its
name. Any other name gets the compiler's own error.

The tables are for the 950. The pages on [the device API](ascendc_api.md),
[registers](ascendc_registers.md), [SIMT](ascendc_simt.md) and
[the high-level API](ascendc_library.md) list the classes and macros, and say what the 910B lacks.

`python3 scripts/api_names.py` prints this page from the headers, and a test keeps the two equal."""


def functions_in(scope: str, folder: Path) -> tuple[set[str], set[str]]:
    """The supported names, and the refused ones. A refusal is declared to return `Anything`."""
    source = folder / "scope.cpp"
    source.write_text(f"void f() {{\n{scope}\n")
    where = f"-code-completion-at={source}:2:{len(scope) + 1}"
    words = ["clang++", *OPTIONS, "-include-pch", f"{folder}/all.pch", "-fsyntax-only"]
    text = subprocess.check_output([*words, "-Xclang", where, source], text=True)
    found = [(name, result) for name, result in FUNCTION.findall(text) if not OWN.match(name)]
    supported = {name for name, result in found if "Anything" not in result}
    return supported, {name for name, _ in found} - supported


def cell(names: set[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names, key=lambda n: (n.lower(), n)))


def initial(name: str) -> str:
    return name.lstrip("_")[0].upper()


def table(supported: set[str], refused: set[str]) -> str:
    rows = ["| | Supported | Refused |", "|---|---|---|"]
    for letter in sorted(set(map(initial, supported | refused))):
        cells = [cell({n for n in names if initial(n) == letter}) for names in (supported, refused)]
        rows.append(f"| {letter} | {cells[0]} | {cells[1]} |")
    return "\n".join(rows)


def main() -> None:
    print(INTRODUCTION)
    with tempfile.TemporaryDirectory() as name:
        header = INCLUDE / "ascendc/basic/kernel_operator.h"
        words = ["clang++", *OPTIONS, "-xc++-header", str(header), "-o", f"{name}/all.pch"]
        subprocess.run(words, check=True)
        for scope, title in SCOPES.items():
            print(f"\n## {title}\n\n{table(*functions_in(scope, Path(name)))}")


if __name__ == "__main__":
    main()
