"""Terraform's numbers have some 150 digits. One that Python cannot hold exactly is unresolved."""

import re
from decimal import Decimal
from fractions import Fraction

from wizard.sources.hcl.limits import MAX_DIGITS
from wizard.sources.values import Scalar, Spot, Unresolved

NUMBER = re.compile(r"[+-]?(?:[0-9]++(?:\.[0-9]*+)?+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?+")
LARGEST = 10**MAX_DIGITS
MAX_EXPONENT_DIGITS = 2
INEXACT = "number"


def number_in(text: str, spot: Spot) -> Scalar | Unresolved:
    """Return the number in a text that matches NUMBER."""
    exponent = text.lower().partition("e")[2].lstrip("+-")
    if len(text) > MAX_DIGITS or len(exponent) > MAX_EXPONENT_DIGITS:
        return Unresolved(INEXACT, spot)
    if text.isdigit():
        return Scalar(int(text), spot)
    return number_from(Fraction(Decimal(text)), spot)


def number_from(number: Fraction, spot: Spot) -> Scalar | Unresolved:
    if abs(number) >= LARGEST:
        return Unresolved(INEXACT, spot)
    if number.denominator == 1:
        return Scalar(number.numerator, spot)
    if exact(float(number)) != number:
        return Unresolved(INEXACT, spot)
    return Scalar(float(number), spot)


def exact(number: int | float) -> Fraction:
    """Return the number as it is written, so that 0.1 is one tenth."""
    return Fraction(number) if isinstance(number, int) else Fraction(Decimal(repr(number)))


def number_as_text(number: int | float) -> str:
    """Return the number without an exponent, as Terraform writes it."""
    return format(Decimal(repr(number)), "f")
