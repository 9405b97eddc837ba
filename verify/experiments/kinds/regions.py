"""The linear regions of trained networks: seen on random points, and counted exactly."""

from functools import cache

from verify.experiments.experiment import UNITS, Measured, PerNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Extent, Points, Seed, require
from verify.experiments.setup import Setup, require_small
from verify.numerics.datasets import in_box
from verify.numerics.regions import count_patterns, count_regions, one_layer_bound
from verify.table import COUNT, column


class Regions(PerNetwork):
    measures = {
        "units": UNITS,
        "bound": column("한 층 상한", "one-layer bound", COUNT),
        "sampled": column("표본 조각 수(하한)", "sampled (lower bound)", COUNT),
        "sampled_ratio": column("표본/상한", "sampled/bound"),
        "exact": column("실제 조각 수", "exact", COUNT),
        "exact_ratio": column("실제/상한", "exact/bound"),
    }

    seed: Seed
    samples: Points
    extent: Extent

    def rows(self, setup: Setup) -> dict[str, Row[str]]:
        for i, name in enumerate(self.networks):
            recipe = setup.recipe(name, "networks", i)
            planar = recipe.activation == "relu" and recipe.sizes[0] == 2 and len(recipe.sizes) > 2
            require(planar, f"'{name}' needs two inputs and hidden ReLU layers", "networks", i)
            require_small(recipe.sizes, self.samples, "samples")
        return super().rows(setup)

    def sampled(self, name: str, lab: Lab) -> int:
        points = in_box(lab.generator(self.seed), self.samples, self.extent)
        return count_patterns(lab.trained(name), points)

    def measure(self, name: str, lab: Lab) -> Measured:
        units = sum(lab.recipe(name).sizes[1:-1])
        bound = one_layer_bound(units)
        sampled = cache(lambda: self.sampled(name, lab))
        exact = cache(lambda: count_regions(lab.trained(name), -self.extent, self.extent))
        return {
            "units": units,
            "bound": bound,
            "sampled": sampled,
            "sampled_ratio": lambda: sampled() / bound,
            "exact": exact,
            "exact_ratio": lambda: exact() / bound,
        }
