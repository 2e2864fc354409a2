"""Keeping floating-point noise out of the lesson: what is zero or tied on paper is so here."""

import numpy as np

from .functions import Array

DIGITS = 14  # of a float's 16; the rest is where a sum of up to 32 products collects its noise
CARRIED = 50  # in that last digit: what already rounded terms, such as thirds, leave of a zero
COMPARED_BITS = 40  # about 12 digits
SMALLEST_POWER = -290
# Parsed, because each must be the float nearest its power of ten, which pow does not promise.
_SIZES = np.array([float(f"1e{power}") for power in range(SMALLEST_POWER, DIGITS)])
_SCALES = np.array([float(f"1e{DIGITS - power}") for power in range(SMALLEST_POWER, DIGITS + 1)])


def paper_dot(left: Array, right: Array) -> Array:
    """Multiply matrices as on paper, so that 0.6 × 1 − 0.4 × 1.5 is 0 and not −1e-16.

    A sum's noise grows with its terms, however small they leave the result by cancelling. So each
    sum is rounded to the 14th digit of its terms' total size.
    """
    scale = _SCALES[_SIZES.searchsorted(np.abs(left) @ np.abs(right))]
    units = np.rint((left @ right) * scale)
    product: Array = np.where(np.abs(units) <= CARRIED, 0.0, units / scale)
    return product


def comparable(values: Array) -> Array:
    """Round to about 12 digits, so that thirds reached by different sums compare equal."""
    mantissa, exponent = np.frexp(values)
    rounded: Array = np.ldexp(np.rint(mantissa * 2**COMPARED_BITS), exponent - COMPARED_BITS)
    return rounded
