"""Every logic function of a few inputs, each with a checked certificate."""

import re
from typing import Annotated

from pydantic import Field

from verify.experiments.experiment import Experiment, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import InDecimal, Name, Truth, require
from verify.experiments.setup import Setup
from verify.numerics import logic
from verify.table import COUNT, WORDS, YES_NO, Cells, column
from verify.text import Text


class Separability(Experiment[list[int] | None]):
    corner = Text("진리표", "truth table")
    measures = {
        "separable": column("분리되는 함수 수", "separable functions", COUNT),
        "best": column("직선의 최대 정답 수", "best of any line", COUNT),
        "certificate": column("증명", "certificate", WORDS),
        "checked": column("증명 검산", "proof checked", YES_NO),
    }

    inputs: Annotated[int, Field(ge=1, le=3), InDecimal] = 2
    names: dict[Name, Truth] = Field({}, description="Functions to call by name.")

    def rows(self, setup: Setup) -> dict[str, Row[list[int] | None]]:
        truths, rows = self._truths(), {}
        for name, truth in self.names.items():
            require(truth in truths, f"expected {len(truths[0])} answers", "names", name)
            own = list(self.names.values()).count(truth) == 1
            require(
                own and not re.fullmatch("all|f[01]+", name),
                "name or table is taken",
                "names",
                name,
            )
        for truth in truths:
            bits = "".join(map(str, truth))
            name = next((name for name, named in self.names.items() if named == truth), "")
            rows[name or f"f{bits}"] = Row[list[int] | None](Text.same(f"{bits} {name}"), truth)
        return {**rows, "all": Row(Text("전체", "all"), None)}

    def measure(self, truth: list[int] | None, lab: Lab) -> Cells:
        if truth is None:
            each = [self.measure(one, lab) for one in self._truths()]
            return {
                "separable": sum(cells["separable"] == 1 for cells in each),
                "checked": all(cells["checked"] for cells in each),
            }
        return lab.once(("separability", *truth), lambda: _certify(truth))

    def _truths(self) -> list[list[int]]:
        return list(logic.corners(1 << (1 << self.inputs)).tolist())


def _certify(truth: list[int]) -> Cells:
    signed = logic.signed_points(truth)
    proof = logic.decide(signed)
    separable = isinstance(proof, logic.Separator)
    wording = Text.same("{}") if separable else Text("모순: 곱하는 수 {}", "contradiction: {}")
    return {
        "separable": int(separable),
        "best": logic.most_correct(signed),
        "certificate": wording.format(proof),
        "checked": proof.proves(signed),
    }
