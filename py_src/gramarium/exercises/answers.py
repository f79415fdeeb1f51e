"""A number as a student types it, with the precision that they typed."""

import re
from dataclasses import dataclass
from decimal import Decimal

from gramarium.errors import InputError

# Two correct programs differ by this much from summing in another order.
_FLOAT_NOISE = Decimal("1e-10")
_DECIMAL = r"[-+]?(?:\d{1,60}\.?\d{0,400}|\.\d{1,400})(?:e[-+]?\d{1,5})?"


@dataclass(frozen=True)
class Answer:
    value: Decimal
    margin: Decimal  # half a unit of the last digit; 0 for a fraction, zero or infinity
    digits: int | None  # significant digits; None where it is exact

    def fits(self, truth: Decimal | float) -> bool:
        truth = Decimal(truth)
        if not (truth.is_finite() and self.value.is_finite()):
            return truth == self.value
        return abs(truth - self.value) <= self.margin + abs(truth) * _FLOAT_NOISE

    def is_exactly(self, truth: Decimal | float) -> bool:
        return Answer(self.value, Decimal(0), None).fits(truth)


def parse_answer(typed: str) -> Answer:
    text = re.sub(r"\s*([/e])\s*", r"\1", typed.strip().lower().replace("−", "-"))
    text = re.sub(r"\s*[x×*]\s*10\^", "e", text)
    if text in ("inf", "infinity", "infinite", "∞"):
        return Answer(Decimal("inf"), Decimal(0), None)
    parts = [_without_commas(part) for part in text.split("/")]
    if len(parts) > 2 or not all(re.fullmatch(_DECIMAL, part) for part in parts):
        raise InputError(f"“{typed[:40]}” is not a number. Type one such as 6.25, 3.8e-05 or 2/3.")
    value, *divisor = map(Decimal, parts)
    if divisor == [0]:
        raise InputError(f"“{typed}” divides by zero.")
    if divisor or not value:
        return Answer(value / divisor[0] if divisor else value, Decimal(0), None)
    _, digits, exponent = value.as_tuple()
    return Answer(value, Decimal(5).scaleb(int(exponent) - 1), len(digits))


def _without_commas(text: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        as_thousands, as_decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"“{text}” could be {as_thousands} or {as_decimal}. Type one of those.")
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d*|\d{1,3}(,\d{3}){2,}", text):
        return text.replace(",", "")
    return text.replace(",", ".")
