"""Writes what ml_dtypes gives for the small floats, as a table for the unit tests.

python scripts/goldens/small_floats.py > ut/vector_isa/numerics/ml_dtypes.h
"""

import zlib

import ml_dtypes
import numpy as np

TYPES = {
    "AIV_FLOAT8_E4M3FN": ml_dtypes.float8_e4m3fn,
    "AIV_FLOAT8_E5M2": ml_dtypes.float8_e5m2,
    "AIV_FLOAT8_E8M0": ml_dtypes.float8_e8m0fnu,
    "AIV_FLOAT4_E2M1": ml_dtypes.float4_e2m1fn,
    "AIV_INT4": ml_dtypes.int4,
}


def checksum(values: np.ndarray) -> str:
    """Of the values as float32, with one pattern for every NaN."""
    wide = values.astype(np.float32)
    return f"0x{zlib.crc32(np.where(np.isnan(wide), np.float32(np.nan), wide).tobytes()):08X}"


def operands(name: str) -> np.ndarray:
    """Every bfloat16, which has every tie, and the float32 on either side of it."""
    bits = (np.arange(1 << 16, dtype=np.uint32) << 16)[:, None] + np.uint32([0, 1, 0xFFFF])
    values = bits.ravel().view(np.float32)
    values = values[~np.isnan(values)]
    if name == "AIV_INT4":  # ml_dtypes truncates and wraps, where aivsim rounds and saturates
        return np.rint(values.clip(-8, 7))
    if name == "AIV_FLOAT8_E8M0":  # ml_dtypes rounds subnormal operands up
        return values[~((values > 0) & (values < 2.0**-126))]
    return values


def main() -> None:
    print(f"/* From ml_dtypes {ml_dtypes.__version__}, by scripts/goldens/small_floats.py. */")
    print("/* The type; the CRC-32 of all its values; that of the rounded operands. */")
    for name, dtype in TYPES.items():
        codes = np.arange(16 if "4_" in name or name == "AIV_INT4" else 256, dtype=np.uint8)
        with np.errstate(all="ignore"):
            rounded = operands(name).astype(dtype)
            print(f"ROW({name}, {checksum(codes.view(dtype))}, {checksum(rounded)})")


if __name__ == "__main__":
    main()
