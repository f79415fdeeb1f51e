"""Numbers that remember how they were computed.

To explain a probability, the smoothing rules are run on these in place of plain numbers. The
typeset formula is thus the very code that gave the result.
"""

from dataclasses import dataclass
from typing import Self

_SUM, _PRODUCT, _ATOM = range(3)


@dataclass(frozen=True)
class Symbol:
    tex: str
    meaning: str
    value: float


@dataclass(frozen=True)
class Formula:
    symbols: str  # TeX
    numbers: str  # the same TeX with the values put in
    value: float


def number_tex(value: float) -> str:
    if value == int(value) and abs(value) < 1e12:
        return f"{int(value):,}".replace(",", "{,}")
    mantissa, _, exponent = f"{value:.5g}".partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa


class Term(float):
    symbols: str
    numbers: str
    leaves: tuple[Symbol, ...]
    binding: int

    def __new__(
        cls, value: float, symbols: str, numbers: str, leaves: tuple[Symbol, ...], binding: int
    ) -> Self:
        term = super().__new__(cls, value)
        term.symbols, term.numbers, term.leaves, term.binding = symbols, numbers, leaves, binding
        return term

    def __add__(self, other: float) -> "Term":
        if not isinstance(other, Term) and other == 0:
            return self
        return _join(float(self) + float(other), self, "+", "+", other, _SUM, _SUM)

    def __radd__(self, other: float) -> "Term":
        return self if other == 0 else term(other) + self

    def __sub__(self, other: float) -> "Term":
        return _join(float(self) - float(other), self, "-", "-", other, _SUM, _PRODUCT)

    def __rsub__(self, other: float) -> "Term":
        return term(other) - self

    def __mul__(self, other: float) -> "Term":
        value = float(self) * float(other)
        return _join(value, self, r"\cdot", r"\times", other, _PRODUCT, _PRODUCT)

    def __rmul__(self, other: float) -> "Term":
        return term(other) * self

    def __truediv__(self, other: float) -> "Term":
        below = term(other)
        return Term(
            float(self) / float(below),
            rf"\frac{{{self.symbols}}}{{{below.symbols}}}",
            rf"\frac{{{self.numbers}}}{{{below.numbers}}}",
            self.leaves + below.leaves,
            _ATOM,
        )

    def __rtruediv__(self, other: float) -> "Term":
        return term(other) / self


def symbol(tex: str, meaning: str, value: float) -> Term:
    return Term(value, tex, number_tex(value), (Symbol(tex, meaning, float(value)),), _ATOM)


def term(value: float) -> Term:
    if isinstance(value, Term):
        return value
    return Term(value, number_tex(value), number_tex(value), (), _ATOM)


def abbreviate(value: float, tex: str, meaning: str) -> float:
    """Shows a long calculation as one symbol; leaves a plain number alone."""
    return symbol(tex, meaning, value) if isinstance(value, Term) else value


def formula(value: float) -> Formula:
    known = term(value)
    return Formula(known.symbols, known.numbers, float(known))


def _join(
    value: float, left: Term, sign: str, spelt: str, other: float, binding: int, right_binding: int
) -> Term:
    right = term(other)
    first = "{}" if left.binding >= binding else "({})"
    second = "{}" if right.binding >= right_binding else "({})"
    return Term(
        value,
        f"{first.format(left.symbols)} {sign} {second.format(right.symbols)}",
        f"{first.format(left.numbers)} {spelt} {second.format(right.numbers)}",
        left.leaves + right.leaves,
        binding,
    )
