/* From ml_dtypes 0.5.4, by scripts/goldens/small_floats.py. */
/* The type; the CRC-32 of all its values; that of the rounded operands. */
ROW(AIV_FLOAT8_E4M3FN, 0x2FDEE9AC, 0x8E4E677C)
ROW(AIV_FLOAT8_E5M2, 0x3D83FD11, 0x42E40612)
ROW(AIV_FLOAT8_E8M0, 0x719979BA, 0x39FFAB32)
ROW(AIV_FLOAT4_E2M1, 0x866770B6, 0x309B8188)
ROW(AIV_INT4, 0x4951A7A2, 0x660C2017)
