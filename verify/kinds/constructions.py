"""Kinds that write a network's weights down, for each of several sizes, and measure it."""

from abc import abstractmethod
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from verify.engine.experiment import UNITS, Experiment, Row, numbered_rows
from verify.engine.lab import Lab
from verify.engine.registry import KINDS
from verify.engine.settings import Distinct, Number, Whole, Width, require
from verify.engine.setup import Setup
from verify.numerics import constructions
from verify.numerics.linear import largest_gap, total
from verify.numerics.logic import corners
from verify.numerics.network import Network, make_layer
from verify.numerics.regions import count_regions, one_layer_bound
from verify.table import ALL_DIGITS, COUNT, Cells, column
from verify.text import Text


class Construction(Experiment[int]):
    """From a size to a built network to a row."""

    letter: ClassVar[str] = "n"  # the rows are n1, n2, ...

    @abstractmethod
    def sizes(self) -> list[int]: ...

    @abstractmethod
    def build(self, size: int, /) -> Network: ...

    @abstractmethod
    def inspect(self, network: Network, size: int, /) -> Cells: ...

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        return numbered_rows(self.letter, self.sizes())

    def measure(self, size: int, lab: Lab) -> Cells:
        network = self.build(size)
        return {"units": network.units, **self.inspect(network, size)}


@KINDS.register("arrangement")
class Arrangement(Construction):
    """The most regions that n lines can make: by formula, and counted on lines that attain it.

    Rows: `n1`, `n2`, ..., one for each of the `lines`.

    Columns:
        bound: 1 + n + n(n - 1)/2.
        increase: `bound` less that of the row above.
        counted: Regions counted on n lines of which no two are parallel and no three meet.
    """

    corner = Text("직선 수", "lines")
    measures = {
        "bound": column("최대 조각 수", "most regions", COUNT),
        "increase": column("윗줄보다 늘어난 수", "more than above", COUNT),
        "counted": column("직접 센 조각 수", "counted", COUNT),
    }

    lines: Distinct[Annotated[int, Field(ge=1, le=1024), Whole]]

    def sizes(self) -> list[int]:
        return self.lines

    def build(self, lines: int) -> Network:
        # Tangents to y = x^2: no two are parallel, no three meet, and all cross inside the box.
        t = (2 * np.arange(lines) + 1) / lines - 1
        return Network([make_layer([2 * t, -np.ones(lines)], -t * t), np.zeros((lines + 1, 1))])

    def inspect(self, network: Network, lines: int) -> Cells:
        above = self.lines[: self.lines.index(lines)]
        return {
            "bound": one_layer_bound(lines),
            "increase": one_layer_bound(lines) - one_layer_bound(above[-1]) if above else None,
            "counted": count_regions(network, -1.0, 1.0),
        }


@KINDS.register("sawtooth")
class Sawtooth(Construction):
    """One tooth composed with itself: two more units double the pieces.

    Rows: `k1`, `k2`, ..., one for each of the `levels`.

    Columns:
        units: Hidden units, over all layers.
        pieces: Straight pieces of the graph on [0, 1], counted.
        flat_units: `pieces` less one, as a unit in a single layer bends the graph once. Not
            measured.
    """

    letter = "k"
    corner = Text("합성 횟수", "levels")
    measures = {
        "units": UNITS,
        "pieces": column("직접 센 조각 수", "pieces counted", COUNT),
        "flat_units": column("한 층이라면 최소 단위 수", "fewest units in one layer", COUNT),
    }

    levels: Distinct[Annotated[int, Field(ge=1, le=20), Whole]]

    def sizes(self) -> list[int]:
        return self.levels

    def build(self, levels: int) -> Network:
        ignoring_y = constructions.linear([[1], [0]])
        return constructions.chain(ignoring_y, constructions.sawtooth(levels))

    def inspect(self, network: Network, levels: int) -> Cells:
        pieces = count_regions(network, 0.0, 1.0)
        # In a single layer each unit bends the graph once.
        return {"pieces": pieces, "flat_units": pieces - 1}


@KINDS.register("parity")
class Parity(Construction):
    """The parity of n bits, built in one hidden layer and as a tree, and tried on every input.

    Rows: `n2`, `n4`, ..., one for each of the `bits`.

    Columns:
        flat_units: ReLUs in the single hidden layer.
        flat_errors: Inputs on which that network is wrong.
        tree_units: ReLUs in the tree of XORs.
        tree_depth: The tree's hidden layers.
        tree_errors: Inputs on which the tree is wrong.
    """

    corner = Text("비트 수", "bits")
    measures = {
        "flat_units": column("한 층: 단위 수", "one layer: units", COUNT),
        "flat_errors": column("한 층: 틀린 입력", "one layer: errors", COUNT),
        "tree_units": column("트리: 단위 수", "tree: units", COUNT),
        "tree_depth": column("트리: 깊이", "tree: depth", COUNT),
        "tree_errors": column("트리: 틀린 입력", "tree: errors", COUNT),
    }

    bits: Distinct[Width] = Field(description="Each is 2, 4, 8 or 16.")

    def sizes(self) -> list[int]:
        require(set(self.bits) <= {2, 4, 8, 16}, "expected 2, 4, 8 or 16", "bits")
        return self.bits

    def build(self, bits: int) -> Network:
        return constructions.flat_parity(bits)

    def inspect(self, flat: Network, bits: int) -> Cells:
        inputs = corners(1 << bits).astype(np.float64)
        tree = constructions.parity_tree(bits)
        odd = total(inputs, axis=1)[:, None] % 2
        return {
            "flat_units": flat.units,
            "flat_errors": int(np.count_nonzero(flat(inputs) != odd)),
            "tree_units": tree.units,
            "tree_depth": len(tree.layers) - 1,
            "tree_errors": int(np.count_nonzero(tree(inputs) != odd)),
        }


@KINDS.register("product")
class Product(Construction):
    """Multiplication from sawtooth squares: each level quarters the error.

    Rows: `m1`, `m2`, ..., one for each of the `levels`.

    Columns:
        units: Hidden units of the network that multiplies.
        square_error: The largest error of x^2 on [0, 1].
        product_error: The largest error of x y on the unit square.
    """

    letter = "m"
    corner = Text("톱니 단계", "levels")
    measures = {
        "units": UNITS,
        "square_error": column("제곱의 최대 오차", "largest error of the square", ALL_DIGITS),
        "product_error": column("곱의 최대 오차", "largest error of the product", ALL_DIGITS),
    }

    levels: Distinct[Annotated[int, Field(ge=1, le=8), Whole]]

    def sizes(self) -> list[int]:
        return self.levels

    def build(self, levels: int) -> Network:
        return constructions.multiplier(levels)

    def inspect(self, network: Network, levels: int) -> Cells:
        # The grid holds the middle of every piece, where the error peaks.
        x = np.arange((2 << levels) + 1) / (2 << levels)
        pairs = np.column_stack([np.repeat(x, len(x)), np.tile(x, len(x))])
        return {
            "square_error": largest_gap(constructions.square(levels)(x[:, None])[:, 0], x * x),
            "product_error": largest_gap(network(pairs)[:, 0], pairs[:, 0] * pairs[:, 1]),
        }


@KINDS.register("approximation")
class Approximation(Construction):
    """One hidden layer that follows x^2 on [0, 1], inside that interval and outside it.

    Rows: `n1`, `n2`, ..., one for each of the `pieces`.

    Columns:
        inside: The largest error on [0, 1].
        outside: The error at the point `outside`.
    """

    corner = Text("은닉 단위 수", "hidden units")
    measures = {
        "inside": column("구간 안의 최대 오차", "largest error inside", ".10f"),
        "outside": column("구간 밖의 오차", "error outside"),
    }

    pieces: Distinct[Width] = Field(description="Straight pieces, one unit each.")
    outside: Number = Field(2.0, description="The x at which to take the error outside.")

    def sizes(self) -> list[int]:
        return self.pieces

    def build(self, pieces: int) -> Network:
        knots = np.arange(pieces + 1) / pieces
        return constructions.interpolant(knots, knots * knots)

    def inspect(self, network: Network, pieces: int) -> Cells:
        x = np.arange(4 * pieces + 1)[:, None] / (4 * pieces)
        far = np.array([[self.outside]])
        return {
            "inside": largest_gap(network(x), x * x),
            "outside": largest_gap(network(far), far * far),
        }
