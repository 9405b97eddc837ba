"""Chains of linear maps and activations: which of them make something new."""

from functools import reduce
from typing import Literal

import numpy as np

from verify.experiments.experiment import Experiment, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Named, Seed, Some, Width
from verify.experiments.setup import Setup, require_small
from verify.numerics.functions import Activation, activate
from verify.numerics.linear import Floats, largest_gap, matmul
from verify.table import SCIENTIFIC, YES_NO, Cells, column
from verify.text import Text

Stage = Literal["linear", Activation]


class Composition(Experiment[list[Stage]]):
    corner = Text("합성", "chain")
    measures = {
        "single_gap": column("한 단계와의 차", "gap to one stage", SCIENTIFIC),
        "bend": column("휜 정도", "bend", SCIENTIFIC),
        "mixes": column("좌표를 섞음", "mixes coordinates", YES_NO),
    }

    seed: Seed
    width: Width
    samples: Width
    chains: Named[Some[Stage]]

    def rows(self, setup: Setup) -> dict[str, Row[list[Stage]]]:
        for name, chain in self.chains.items():
            require_small([self.width] * (len(chain) + 1), self.samples, "chains", name)
        return {
            name: Row(Text.same(", ".join(chain)), chain) for name, chain in self.chains.items()
        }

    def measure(self, chain: list[Stage], lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        a, b = rng.standard_normal((2, self.samples, self.width))
        square = (self.width, self.width)
        stages = [lab.nudged(rng.standard_normal(square)) if s == "linear" else s for s in chain]

        def apply(x: Floats, stage: Activation | Floats) -> Floats:
            return activate(stage, x) if isinstance(stage, str) else matmul(x, stage)

        def f(x: Floats) -> Floats:
            return reduce(apply, stages, x)

        # The single stage to beat: the product of the matrices, or else the first activation.
        matrices = [stage for stage in stages if not isinstance(stage, str)]
        single = reduce(matmul, matrices) if matrices else stages[0]
        first_changed = np.column_stack([b[:, 0], a[:, 1:]])
        at_a = f(a)
        return {
            "single_gap": largest_gap(at_a, apply(a, single)),
            "bend": largest_gap(f((a + b) / 2), (at_a + f(b)) / 2),
            "mixes": bool((f(first_changed) != at_a)[:, 1:].any()),
        }
