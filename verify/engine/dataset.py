"""What a kind of dataset provides."""

from abc import abstractmethod
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator, default_rng
from pydantic import Field, model_validator

from verify.engine.settings import (
    Extent,
    Index,
    Labelled,
    NotNegative,
    Points,
    Seed,
    require,
)
from verify.numerics import datasets
from verify.numerics.network import Samples

MAX_ARRAY = 50_000_000  # values in one array with a row per point: 400 MB


class Data(NamedTuple):
    all: Samples
    train: Samples
    test: Samples


class Dataset(Labelled):
    """Settings that draw labelled points. A kind adds its own keys, and defines `pattern`."""

    kind: str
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
    def pattern(self, rng: Generator) -> Samples:
        """`points` rows of inputs, and the class of each, counted from 0."""

    def draw(self) -> Data:
        rng = default_rng(self.seed)
        inputs, labels = self.pattern(rng)
        clean = Samples(np.asarray(inputs, np.float64), np.asarray(labels, np.int64))
        drawn = datasets.disturb(rng, clean, self.noise, self.extra_dimensions, self.extent)
        return Data(drawn, drawn.part(slice(self.train)), drawn.part(slice(self.train, None)))
