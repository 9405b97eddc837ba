"""The datasets that a config can name."""

from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple, Self

from numpy.random import Generator, default_rng
from pydantic import Field, model_validator

from verify.experiments.settings import (
    Case,
    Extent,
    InDecimal,
    Index,
    NotNegative,
    Points,
    Seed,
    Share,
    require,
)
from verify.numerics import datasets
from verify.numerics.network import Samples

MAX_ARRAY = 50_000_000  # values in one array with a row per point: 400 MB


class Data(NamedTuple):
    all: Samples
    train: Samples
    test: Samples


class BaseDataset(Case):
    seed: Seed
    points: Points
    train: Points = Field(description="The first so many points train; the rest are held out.")
    extent: Extent = Field(1.0, description="Half the side of the square that holds the points.")
    noise: NotNegative = Field(0.0, description="Deviation added to each point after labelling.")
    extra_dimensions: Index = Field(0, description="Coordinates that hold only uniform noise.")

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        require(
            self.train < self.points,
            f"{self.train} of {self.points} points: hold some out",
            "train",
        )
        small = self.points * self.dimension <= MAX_ARRAY
        require(small, f"points x dimensions is past the limit of {MAX_ARRAY:,}", "points")
        return self

    @property
    def dimension(self) -> int:
        return 2 + self.extra_dimensions

    @property
    def classes(self) -> int:
        return 2

    @abstractmethod
    def pattern(self, rng: Generator) -> Samples: ...

    def draw(self) -> Data:
        rng = default_rng(self.seed)
        clean = self.pattern(rng)
        drawn = datasets.disturb(rng, clean, self.noise, self.extra_dimensions, self.extent)
        return Data(drawn, drawn.part(slice(self.train)), drawn.part(slice(self.train, None)))


class Ring(BaseDataset):
    kind: Literal["ring"]
    boundary: Share = 0.6

    def pattern(self, rng: Generator) -> Samples:
        return datasets.ring(rng, self.points, self.extent, self.boundary)


class Quadrants(BaseDataset):
    kind: Literal["quadrants"]

    def pattern(self, rng: Generator) -> Samples:
        return datasets.quadrants(rng, self.points, self.extent)


class Checker(BaseDataset):
    kind: Literal["checker"]
    frequency: Extent = 1.8

    def pattern(self, rng: Generator) -> Samples:
        return datasets.checker(rng, self.points, self.extent, self.frequency)


class Spiral(BaseDataset):
    kind: Literal["spiral"]
    arms: Annotated[int, Field(ge=2, le=32), InDecimal] = 2
    turns: Extent = 1.0

    @property
    def classes(self) -> int:
        return self.arms

    def pattern(self, rng: Generator) -> Samples:
        return datasets.spiral(rng, self.points, self.extent, self.arms, self.turns)


class Gaussians(BaseDataset):
    kind: Literal["gaussians"]
    spread: Extent = 0.25

    def pattern(self, rng: Generator) -> Samples:
        return datasets.gaussians(rng, self.points, self.extent, self.spread)


Dataset = Annotated[Ring | Quadrants | Checker | Spiral | Gaussians, Field(discriminator="kind")]
