"""Proves that a truth table can or cannot be separated by a line, and checks the proof."""

from verify.experiments.experiment import Experiment, Row, corner_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Truth
from verify.experiments.setup import Setup
from verify.numerics import logic
from verify.table import COUNT, WORDS, YES_NO, Cells, column
from verify.text import Text


class Proof(Experiment[int | None]):
    corner = Text("입력", "input")
    measures = {
        "target": column("정답", "target", COUNT),
        "inequality": column("필요한 부등식", "required", WORDS),
        "multiplier": column("곱하는 수", "multiplier", COUNT),
        "separable": column("선형 분리 가능", "separable", YES_NO),
        "checked": column("증명 검산", "proof checked", YES_NO),
    }

    truth: Truth

    def rows(self, setup: Setup) -> dict[str, Row[int | None]]:
        return {**corner_rows(len(self.truth)), "result": Row(Text("결론", "result"), None)}

    def measure(self, point: int | None, lab: Lab) -> Cells:
        signed = lab.once(("signed", *self.truth), lambda: logic.signed_points(self.truth))
        proof = lab.once(("proof", *self.truth), lambda: logic.decide(signed))
        if point is None:
            return {
                "inequality": _conclusion(proof),
                "separable": isinstance(proof, logic.Separator),
                "checked": proof.proves(signed),
            }
        terms = [f"w{k}" for k, bit in enumerate(signed[point][:-1], 1) if bit]
        relation = "> 0" if self.truth[point] else "<= 0"
        multiplier = proof.multipliers[point] if isinstance(proof, logic.Contradiction) else None
        return {
            "target": self.truth[point],
            "inequality": Text.same(f"{' + '.join([*terms, 'b'])} {relation}"),
            "multiplier": multiplier,
        }


def _conclusion(proof: logic.Separator | logic.Contradiction) -> Text:
    if isinstance(proof, logic.Separator):
        return Text.same(proof)
    return Text("같은 합이 > 0 이면서 <= 0", "one sum is both > 0 and <= 0")
