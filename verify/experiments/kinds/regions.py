"""The linear regions of trained networks: seen on random points, and counted exactly."""

from verify.experiments.experiment import UNITS, PerNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Extent, Points, Seed, require
from verify.experiments.setup import Setup, require_small
from verify.numerics.datasets import in_box
from verify.numerics.regions import count_patterns, count_regions, one_layer_bound
from verify.table import COUNT, Cells, column


class Regions(PerNetwork):
    measures = {
        "units": UNITS,
        "bound": column("한 층 상한", "one-layer bound", COUNT),
        "sampled": column("표본(하한)", "sampled (lower bound)", COUNT),
        "sampled_ratio": column("표본/상한", "sampled/bound"),
        "exact": column("정확한 조각 수", "exact", COUNT),
        "exact_ratio": column("정확/상한", "exact/bound"),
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

    def measure(self, name: str, lab: Lab) -> Cells:
        network = lab.trained(name)
        bound = one_layer_bound(network.units)
        exact = count_regions(network, -self.extent, self.extent)
        points = in_box(lab.generator(self.seed), self.samples, self.extent)
        sampled = count_patterns(network, points)
        return {
            "units": network.units,
            "bound": bound,
            "sampled": sampled,
            "sampled_ratio": sampled / bound,
            "exact": exact,
            "exact_ratio": exact / bound,
        }
