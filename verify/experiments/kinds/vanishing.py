"""How much of the error signal survives the way back through untrained layers."""

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, named_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Named, Seed, Width
from verify.experiments.setup import Setup, require_small
from verify.numerics.functions import Activation
from verify.numerics.linear import mean, norm
from verify.numerics.network import Initialisation, Network, Samples
from verify.numerics.training import gradient
from verify.table import COUNT, Cells, column
from verify.text import Text


class Stack(Case):
    activation: Activation
    init: Initialisation
    depth: Width = Field(le=64, description="The square layers that the signal crosses.")


class Vanishing(Experiment[Stack]):
    corner = Text("활성함수와 초기화", "activation and start")
    measures = {
        "depth": column("지나는 층 수", "layers crossed", COUNT),
        "ratio": column("첫 층/끝 층 신호", "first/last signal", ".6e"),
    }

    seed: Seed
    width: Width
    samples: Width
    stacks: Named[Stack]

    def rows(self, setup: Setup) -> dict[str, Row[Stack]]:
        for name, stack in self.stacks.items():
            require_small(self._sizes(stack), self.samples, "stacks", name)
        return named_rows(self.stacks)

    def measure(self, stack: Stack, lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        inputs = rng.standard_normal((self.samples, 1, self.width))
        network = Network.random(self._sizes(stack), rng, stack.activation, stack.init)
        network = network.with_parameters(lab.nudged(network.parameters))
        ratios = []
        for one in inputs:
            unlikely = 1 - network.classify(one)  # a sure and right answer would send no signal
            # For a single sample, the gradient of a layer's bias is the signal that reaches it.
            first, *_, last, _ = gradient(network, Samples(one, unlikely)).layers
            ratios.append(np.divide(norm(first[-1]), norm(last[-1])))
        return {"depth": stack.depth, "ratio": float(mean(ratios))}

    def _sizes(self, stack: Stack) -> list[int]:
        return [self.width] * (stack.depth + 2) + [2]
