"""Kinds about what layers do before any training."""

from functools import reduce
from itertools import pairwise, permutations, product
from typing import Literal

import numpy as np
from pydantic import Field

from verify.engine.experiment import UNITS, Experiment, Row, named_rows
from verify.engine.lab import Lab
from verify.engine.registry import KINDS
from verify.engine.settings import Labelled, Named, Positive, Seed, Sizes, Some, Width
from verify.engine.setup import Setup, require_small, shape
from verify.numerics.draws import normal
from verify.numerics.functions import Activation, activate
from verify.numerics.linear import Floats, largest_gap, matmul, mean, norm, rank_of_product
from verify.numerics.network import Initialisation, Network, Samples, count_parameters, make_layer
from verify.numerics.training import gradient
from verify.table import COUNT, SCIENTIFIC, WORDS, YES_NO, Cells, column
from verify.text import Text

Stage = Literal["linear", Activation]


@KINDS.register("collapse")
class Collapse(Experiment[list[int]]):
    """Random matrices applied one by one, against their product applied once.

    Rows: the `stacks`, by name.

    Columns:
        shape: Samples by outputs.
        residual: The largest difference between the two results.
        self_gap: A result against itself, so always zero. The lecture prints it as a reference.
        narrowest: The smallest hidden width.
        outputs: The last width.
        rank: The rank of the product.
    """

    corner = Text("층의 너비", "widths")
    measures = {
        "shape": column("결과의 모양", "result shape", WORDS),
        "residual": column("차례로 곱한 것과의 차", "gap to step by step", SCIENTIFIC),
        "self_gap": column("자기 자신과의 차", "gap to itself", SCIENTIFIC),
        "narrowest": column("가장 좁은 은닉층", "narrowest hidden", COUNT),
        "outputs": column("출력 너비", "outputs", COUNT),
        "rank": column("계수", "rank", COUNT),
    }

    seed: Seed
    samples: Width = Field(description="How many random inputs.")
    stacks: Named[Sizes] = Field(description="Lists of widths, from input to output.")

    def rows(self, setup: Setup) -> dict[str, Row[list[int]]]:
        for name, sizes in self.stacks.items():
            require_small(sizes, self.samples, "stacks", name)
        return {name: Row(Text.of(shape(sizes)), sizes) for name, sizes in self.stacks.items()}

    def measure(self, sizes: list[int], lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        matrices = [lab.nudged(normal(rng, size)) for size in pairwise(sizes)]
        inputs = normal(rng, (self.samples, sizes[0]))
        merged = reduce(matmul, matrices)
        at_once = matmul(inputs, merged)
        return {
            "shape": Text.of(at_once.shape),
            "residual": largest_gap(at_once, reduce(matmul, matrices, inputs)),
            "self_gap": largest_gap(at_once, at_once),  # what the lecture's second row amounts to
            "narrowest": min(sizes[1:-1], default=None),
            "outputs": sizes[-1],
            "rank": rank_of_product(matrices),
        }


@KINDS.register("composition")
class Composition(Experiment[list[Stage]]):
    """Chains of linear maps and activations: which of them make something new.

    Rows: the `chains`, by name.

    Columns:
        single_gap: The largest gap to the product of its matrices or, with none, its first stage.
        bend: How far the value at a midpoint is from the mean of the ends. Zero if linear.
        mixes: Whether changing one input coordinate changes another output coordinate.
    """

    corner = Text("합성", "chain")
    measures = {
        "single_gap": column("한 단계와의 차", "gap to one stage", SCIENTIFIC),
        "bend": column("휜 정도", "bend", SCIENTIFIC),
        "mixes": column("좌표를 섞음", "mixes coordinates", YES_NO),
    }

    seed: Seed
    width: Width = Field(description="Of every stage.")
    samples: Width = Field(description="How many random inputs.")
    chains: Named[Some[Stage]] = Field(description="Lists of stages: `linear`, or an activation.")

    def rows(self, setup: Setup) -> dict[str, Row[list[Stage]]]:
        for name, chain in self.chains.items():
            require_small([self.width] * (len(chain) + 1), self.samples, "chains", name)
        return {name: Row(Text.of(", ".join(chain)), chain) for name, chain in self.chains.items()}

    def measure(self, chain: list[Stage], lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        a, b = normal(rng, (2, self.samples, self.width))
        square = (self.width, self.width)
        stages = [
            lab.nudged(normal(rng, square)) if stage == "linear" else stage for stage in chain
        ]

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


class Stack(Labelled):
    activation: Activation
    init: Initialisation
    depth: Width = Field(le=64, description="The square layers that the signal crosses.")


@KINDS.register("vanishing")
class Vanishing(Experiment[Stack]):
    """How much of the error signal survives the way back through untrained layers.

    Rows: the `stacks`, by name.

    Columns:
        depth: The square layers that the signal crosses.
        ratio: The signal's norm at the first hidden layer over that at the last, averaged over
            samples.
    """

    corner = Text("활성함수와 초기화", "activation and start")
    measures = {
        "depth": column("지나는 층 수", "layers crossed", COUNT),
        "ratio": column("첫 층/끝 층 신호", "first/last signal", ".6e"),
    }

    seed: Seed
    width: Width
    samples: Width = Field(description="How many random inputs.")
    stacks: Named[Stack]

    def rows(self, setup: Setup) -> dict[str, Row[Stack]]:
        for name, stack in self.stacks.items():
            require_small(self._sizes(stack), self.samples, "stacks", name)
        return named_rows(self.stacks)

    def measure(self, stack: Stack, lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        inputs = normal(rng, (self.samples, 1, self.width))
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


class Hidden(Labelled):
    activation: Activation
    units: Width = Field(le=5)


@KINDS.register("symmetry")
class Symmetry(Experiment[Hidden]):
    """Reorders hidden units and flips their signs, and counts the networks that stay equal.

    Rows: the `cases`, by name.

    Columns:
        units: Units in the one hidden layer.
        tried: Orders of the units times choices of sign.
        equal: Those whose outputs stay within `tolerance` on every sample.
    """

    corner = Text("은닉층", "hidden layer")
    measures = {
        "units": UNITS,
        "tried": column("바꿔 본 신경망", "networks tried", COUNT),
        "equal": column("출력이 같은 신경망", "with equal outputs", COUNT),
    }

    seed: Seed
    samples: Width = Field(description="How many random inputs.")
    tolerance: Positive = 1e-12
    cases: Named[Hidden]

    def rows(self, setup: Setup) -> dict[str, Row[Hidden]]:
        return named_rows(self.cases)

    def measure(self, case: Hidden, lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        units = case.units
        inputs = normal(rng, (self.samples, 2))
        first, second = (lab.nudged(normal(rng, shape)) for shape in [(3, units), (units + 1, 1)])
        expected = Network([first, second], case.activation)(inputs)
        gaps = []
        for order, flips in product(permutations(range(units)), product((1, -1), repeat=units)):
            moved = list(order)
            signs = np.array(flips)
            head = make_layer(second[moved] * signs[:, None], second[-1])
            variant = Network([first[:, moved] * signs, head], case.activation)
            gaps.append(largest_gap(variant(inputs), expected))
        equal = sum(gap <= self.tolerance for gap in gaps)
        return {"units": units, "tried": len(gaps), "equal": equal}


@KINDS.register("weights")
class Weights(Experiment[list[int]]):
    """How many weights a network has, with and without its biases.

    Rows: the `shapes`, by name.

    Columns:
        weights: Connections between units.
        parameters: Those, and one bias for each hidden unit and output.
    """

    corner = Text("층의 너비", "widths")
    measures = {
        "weights": column("파라미터 수(치우침 제외)", "without biases", COUNT),
        "parameters": column("파라미터 수(치우침 포함)", "with biases", COUNT),
    }

    shapes: Named[Sizes] = Field(description="Lists of widths, from input to output.")

    def rows(self, setup: Setup) -> dict[str, Row[list[int]]]:
        return {name: Row(Text.of(shape(sizes)), sizes) for name, sizes in self.shapes.items()}

    def measure(self, sizes: list[int], lab: Lab) -> Cells:
        parameters = count_parameters(sizes)
        return {"weights": parameters - sum(sizes[1:]), "parameters": parameters}
