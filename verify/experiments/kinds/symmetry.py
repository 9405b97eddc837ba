"""Reorders hidden units and flips their signs, and counts the networks that stay equal."""

from itertools import permutations, product

import numpy as np
from pydantic import Field

from verify.experiments.experiment import UNITS, Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Named, Positive, Seed, Width
from verify.experiments.setup import Setup
from verify.numerics.functions import Activation
from verify.numerics.linear import largest_gap
from verify.numerics.network import Network, make_layer
from verify.table import COUNT, Cells, column
from verify.text import Text


class Hidden(Case):
    activation: Activation
    units: Width = Field(le=5)


class Symmetry(Experiment[Hidden]):
    corner = Text("은닉층", "hidden layer")
    measures = {
        "units": UNITS,
        "tried": column("바꿔 본 신경망", "networks tried", COUNT),
        "equal": column("출력이 같은 신경망", "with equal outputs", COUNT),
    }

    seed: Seed
    samples: Width
    tolerance: Positive = 1e-12
    cases: Named[Hidden]

    def rows(self, setup: Setup) -> dict[str, Row[Hidden]]:
        return named_rows(self.cases)

    def measure(self, case: Hidden, lab: Lab) -> Cells:
        rng, units = lab.generator(self.seed), case.units
        inputs = rng.standard_normal((self.samples, 2))
        first, second = (lab.nudged(rng.standard_normal(s)) for s in [(3, units), (units + 1, 1)])
        expected = Network([first, second], case.activation)(inputs)
        gaps = []
        for order, flips in product(permutations(range(units)), product((1, -1), repeat=units)):
            moved, signs = list(order), np.array(flips)
            head = make_layer(second[moved] * signs[:, None], second[-1])
            variant = Network([first[:, moved] * signs, head], case.activation)
            gaps.append(largest_gap(variant(inputs), expected))
        equal = sum(gap <= self.tolerance for gap in gaps)
        return {"units": units, "tried": len(gaps), "equal": equal}
