#!/usr/bin/env python3
"""Prints the polynomials of vector_isa/library/, lowest degree first. Needs NumPy."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np


def fit(
    name: str, function: Callable[[float], float], low: float, high: float, degree: int
) -> None:
    """Least squares at Chebyshev nodes, which is close to the best fit."""
    nodes = low + (high - low) * (np.polynomial.chebyshev.chebpts1(400) + 1) / 2
    values = np.array([function(float(node)) for node in nodes])
    series = np.polynomial.Chebyshev.fit(nodes, values, degree)
    terms = series.convert(kind=np.polynomial.Polynomial).coef
    print(f"{name}: {{{', '.join(f'{np.float32(term):.9g}F' for term in terms)}}}")


def odd_tail(function: Callable[[float], float]) -> Callable[[float], float]:
    """P, where function(x) = x + x^3 P(x^2)."""
    return lambda square: (function(math.sqrt(square)) / math.sqrt(square) - 1) / square


def scaled_erfc(t: float) -> float:
    """P, where erfc(x) = exp(-x^2) t P(t - 1/2) and t = 2 / (2 + x)."""
    x = 2 / (t + 0.5) - 2
    return math.erfc(x) * math.exp(x * x) / (t + 0.5)


def pieces(value: Fraction, bits: int, count: int) -> None:
    """All but the last have so few bits that their products with a quadrant are exact."""
    parts = []
    for _ in range(count - 1):
        unit = 2.0 ** (math.frexp(value)[1] - bits)
        parts.append(round(value / unit) * unit)
        value -= Fraction(parts[-1])
    print("pi / 2:", [part.hex() for part in [*parts, float(np.float32(float(value)))]])


fit("sine", odd_tail(math.sin), 1e-4, 0.64, 3)
fit("cosine", lambda square: (math.cos(math.sqrt(square)) - 1) / square, 1e-4, 0.64, 3)
fit("arctangent", odd_tail(math.atan), 1e-4, 1, 8)
fit("arcsine", odd_tail(math.asin), 1e-4, 0.25, 5)
fit("tanh", odd_tail(math.tanh), 1e-4, 0.36, 4)
fit("erf", lambda square: math.erf(math.sqrt(square)) / math.sqrt(square), 1e-6, 1, 6)
fit("erfc", scaled_erfc, 2 / 12.5 - 0.5, 0.5, 10)
pieces(Fraction("1.5707963267948966192313216916397514"), 8, 5)
