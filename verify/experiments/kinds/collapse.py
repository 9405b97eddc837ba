"""Random matrices applied one by one, against their product applied once."""

from functools import reduce
from itertools import pairwise

from verify.experiments.experiment import Experiment, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Named, Seed, Sizes, Width
from verify.experiments.setup import Setup, require_small, shape
from verify.numerics.linear import largest_gap, matmul, rank_of_product
from verify.table import COUNT, SCIENTIFIC, WORDS, Cells, column
from verify.text import Text


class Collapse(Experiment[list[int]]):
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
    samples: Width
    stacks: Named[Sizes]

    def rows(self, setup: Setup) -> dict[str, Row[list[int]]]:
        for name, sizes in self.stacks.items():
            require_small(sizes, self.samples, "stacks", name)
        return {name: Row(Text.same(shape(sizes)), sizes) for name, sizes in self.stacks.items()}

    def measure(self, sizes: list[int], lab: Lab) -> Cells:
        rng = lab.generator(self.seed)
        matrices = [lab.nudged(rng.standard_normal(size)) for size in pairwise(sizes)]
        inputs = rng.standard_normal((self.samples, sizes[0]))
        merged = reduce(matmul, matrices)
        at_once = matmul(inputs, merged)
        return {
            "shape": Text.same(at_once.shape),
            "residual": largest_gap(at_once, reduce(matmul, matrices, inputs)),
            "self_gap": largest_gap(at_once, at_once),  # what the lecture's second row amounts to
            "narrowest": min(sizes[1:-1], default=None),
            "outputs": sizes[-1],
            "rank": rank_of_product(matrices),
        }
