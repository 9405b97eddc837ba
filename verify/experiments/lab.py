"""Where experiments get their data, random draws and trained networks."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator, SeedSequence, default_rng

from verify.experiments.datasets import BaseDataset, Data
from verify.experiments.setup import Recipe, Setup
from verify.numerics.linear import Floats
from verify.numerics.network import Network, Samples
from verify.numerics.training import Diverged, Optimiser, checkpoints, train

Result = TypeVar("Result")
_DATA, _WEIGHTS, _BATCHES, _OTHER = range(4)


@dataclass(frozen=True)
class Variation:
    """Zero means as configured. Any other number picks one repeatable variation."""

    reseed: int = 0  # every seed is replaced
    nudge: int = 0  # every initial weight moves by one unit in the last place


@dataclass(frozen=True)
class Lab:
    setup: Setup
    variation: Variation = Variation()
    results: dict[Hashable, Future[Any]] = field(default_factory=dict)  # may be shared by labs

    def once(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """The first thread to ask for `key` computes it, and the others wait."""
        ours: Future[Result | None] = Future()
        first: Future[Result | None] = self.results.setdefault(key, ours)
        if first is ours:
            try:
                ours.set_result(compute())
            except Diverged:
                ours.set_result(None)  # a stored traceback would keep the training's buffers alive
            except Exception as error:
                ours.set_exception(error)
        if (result := first.result()) is None:
            raise Diverged
        return result

    def generator(self, seed: int) -> Generator:
        return default_rng(self._seed(seed, _OTHER))

    def nudged(self, weights: Floats) -> Floats:
        if not self.variation.nudge:
            return weights
        up = default_rng(self.variation.nudge).random(weights.shape) < 0.5
        return np.where(weights == 0, 0.0, np.nextafter(weights, np.where(up, np.inf, -np.inf)))

    def dataset(self, name: str) -> Data:
        return self._draw(self._reseeded(self.setup.dataset(name)))

    def data(self, network: str) -> Data:
        return self._draw(self.recipe(network).dataset)

    def recipe(self, network: str) -> Recipe:
        recipe = self.setup.recipe(network)
        return replace(
            recipe,
            dataset=self._reseeded(recipe.dataset),
            init_seed=self._seed(recipe.init_seed, _WEIGHTS),
            batch_seed=self._seed(recipe.batch_seed, _BATCHES),
            nudge=self.variation.nudge,
        )

    def untrained(self, network: str) -> Network:
        recipe = self.recipe(network)
        rng = default_rng(recipe.init_seed)
        drawn = Network.random(recipe.sizes, rng, recipe.activation, recipe.init, recipe.head_scale)
        return drawn.with_parameters(self.nudged(drawn.parameters))

    def trained(self, network: str) -> Network:
        return self.once(self.recipe(network), lambda: train(*self._lesson(network)))

    def diverges(self, network: str) -> bool:
        try:
            self.trained(network)
        except Diverged:
            return True
        return False

    def history(self, network: str, every: int) -> Iterator[Network]:
        return checkpoints(*self._lesson(network), every)

    def _lesson(self, network: str) -> tuple[Network, Samples, Optimiser, Generator]:
        recipe = self.recipe(network)
        batches = default_rng(recipe.batch_seed)
        return self.untrained(network), self.data(network).train, recipe.optimiser, batches

    def _draw(self, dataset: BaseDataset) -> Data:
        return self.once(dataset, dataset.draw)

    def _reseeded(self, dataset: BaseDataset) -> BaseDataset:
        return dataset.model_copy(update={"seed": self._seed(dataset.seed, _DATA), "label": None})

    def _seed(self, seed: int, role: int) -> int:
        """Seeds that were equal in one role stay equal; all others become independent."""
        if not self.variation.reseed:
            return seed
        sequence = SeedSequence(seed, spawn_key=(self.variation.reseed, role))
        return int(sequence.generate_state(1, np.uint64)[0])
