"""The built-in datasets."""

from typing import Annotated

from numpy.random import Generator
from pydantic import Field

from verify.engine.dataset import Dataset
from verify.engine.registry import DATASETS
from verify.engine.settings import Extent, Proportion, Whole
from verify.numerics import datasets
from verify.numerics.network import Samples


@DATASETS.register("ring")
class Ring(Dataset):
    boundary: Proportion = 0.6

    def pattern(self, rng: Generator) -> Samples:
        return datasets.ring(rng, self.points, self.extent, self.boundary)


@DATASETS.register("quadrants")
class Quadrants(Dataset):
    def pattern(self, rng: Generator) -> Samples:
        return datasets.quadrants(rng, self.points, self.extent)


@DATASETS.register("checker")
class Checker(Dataset):
    frequency: Extent = 1.8

    def pattern(self, rng: Generator) -> Samples:
        return datasets.checker(rng, self.points, self.extent, self.frequency)


@DATASETS.register("spiral")
class Spiral(Dataset):
    arms: Annotated[int, Field(ge=2, le=32), Whole] = 2
    turns: Extent = 1.0

    @property
    def classes(self) -> int:
        return self.arms

    def pattern(self, rng: Generator) -> Samples:
        return datasets.spiral(rng, self.points, self.extent, self.arms, self.turns)


@DATASETS.register("gaussians")
class Gaussians(Dataset):
    spread: Extent = 0.25

    def pattern(self, rng: Generator) -> Samples:
        return datasets.gaussians(rng, self.points, self.extent, self.spread)
