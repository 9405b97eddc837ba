"""The one rule for a figure that somebody printed. `audit`, `compare` and `rerun` all ask it.

A figure is equal if the plain run gives it at the printed digits. It is explained by round-off if
twins of that run move it, and it lies in their range, widened on each side by half its width. It is
different otherwise, and always if no run could print it: a negative gap, an accuracy above 1.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal

from verify.table import Share, Value
from verify.text import Text

Standing = Literal["equal", "round-off", "different"]

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
FLAGS = {"yes": True, "true": True, "예": True} | dict.fromkeys(
    ("no", "false", "아니요", "아니오"), False
)
PATIENCE = 8  # twins that leave a figure where it is, before it counts as stable
_FAINT = Fraction(1, 1000)  # of the last printed digit: a smaller move is not worth more twins


def read_number(typed: str) -> Decimal | None:
    plain = len(typed) < 100 and re.fullmatch(NUMBER, typed) and not re.match(r"[-+]?0\d", typed)
    return Decimal(typed) if plain else None


def read_flag(typed: str) -> bool | None:
    return FLAGS.get(typed.lower())


@dataclass(frozen=True)
class Figure:
    """A figure as it was printed, beside what the plain run and then each twin gave."""

    printed: str
    runs: Sequence[Value]

    @cached_property
    def standing(self) -> Standing:
        if self._is(self.runs[0]):
            return "equal"
        return "round-off" if self.within or self._near else "different"

    def decided(self, patience: int = PATIENCE) -> bool:
        """Whether more twins are of no use. They only widen the range, so a pass stays one."""
        stable = len(self.runs) > patience and not self._stirs
        return self.standing != "different" or stable

    @cached_property
    def range(self) -> tuple[float, float] | None:
        """The lowest and highest number among the runs."""
        numbers = [v for v in self.runs if isinstance(v, int | float) and math.isfinite(v)]
        return (min(numbers), max(numbers)) if numbers else None

    @property
    def within(self) -> bool:
        """Whether it lies in the range itself, and not only near it."""
        if self.range and self._reaches(*map(Fraction, self.range)):
            return True
        return any(map(self._is, self.runs))

    @cached_property
    def _span(self) -> tuple[Fraction, Fraction] | None:
        """The values that print as this figure."""
        if (number := read_number(self.printed)) is None:
            return None
        # No value but zero prints as 0.00e+00.
        exact = not number and "e" in self.printed.lower()
        half_digit = 0 if exact else Fraction(10) ** int(number.as_tuple().exponent) / 2
        return Fraction(number) - half_digit, Fraction(number) + half_digit

    @property
    def _stirs(self) -> bool:
        if not (self._span and self.range and all(isinstance(v, int | float) for v in self.runs)):
            return len(set(map(str, self.runs))) > 1
        return self.range[1] - self.range[0] > (self._span[1] - self._span[0]) * _FAINT

    @property
    def _near(self) -> bool:
        if not self.range:
            return False
        low, high = map(Fraction, self.range)
        least, most = low - (high - low) / 2, high + (high - low) / 2
        # What no run crossed may be the end of the scale.
        least = max(least, Fraction(0)) if low >= 0 else least
        most = min(most, Fraction(1)) if low >= 0 and high <= 1 else most
        return self._reaches(least, most)

    def _reaches(self, low: Fraction, high: Fraction) -> bool:
        """Whether a value from `low` to `high` that this figure can take would print as it."""
        if not self._span:
            return False
        low, high = max(low, self._span[0]), min(high, self._span[1])
        sample = next((v for v in self.runs if isinstance(v, int | float)), None)
        steps = sample.out_of if isinstance(sample, Share) else isinstance(sample, int)
        return low <= high and (not steps or math.ceil(low * steps - 1e-7) <= high * steps + 1e-7)

    def _is(self, value: Value) -> bool:
        if isinstance(value, Text):
            return self.printed.split() in (value.ko.split(), value.en.split())
        if isinstance(value, bool):
            return read_flag(self.printed) is value
        if value is None or not math.isfinite(value):
            return self.printed.lower() == str(value).lower() != "none"
        return self._span is not None and self._span[0] <= value <= self._span[1]
