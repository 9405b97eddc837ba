"""A network with one hidden layer and given weights, on every input of a truth table."""

from typing import Any

import numpy as np
from pydantic import Field

from verify.experiments.experiment import Experiment, Row, corner_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Case, Name, Named, Number, Some, Truth, require
from verify.experiments.setup import Setup
from verify.numerics.functions import Activation, activate
from verify.numerics.logic import corners
from verify.numerics.network import Network, make_layer
from verify.table import COUNT, Cells, Column, column
from verify.text import Text


class Unit(Case):
    weights: Some[Number]
    bias: Number


class Reference(Case):
    truth: Truth


class Handset(Experiment[int]):
    hidden: Named[Unit]
    output: Unit
    truth: Truth
    activation: Activation = "relu"
    output_activation: Activation = "identity"
    compare: dict[Name, Reference] = Field({}, description="More truth tables to print beside it.")

    def headings(self) -> tuple[Text, dict[str, Column]]:
        return Text("입력", "input"), {
            **{name: Column(u.label or Text.same(name), ".4f") for name, u in self.hidden.items()},
            "output": Column(self.output.label or Text("출력", "output"), ".4f"),
            "target": column("정답", "target", COUNT),
            **{name: Column(r.label or Text.same(name), COUNT) for name, r in self.compare.items()},
        }

    def rows(self, setup: Setup) -> dict[str, Row[Any]]:
        inputs, units = len(self.truth).bit_length() - 1, len(self.hidden)
        for name, unit in self.hidden.items():
            require(len(unit.weights) == inputs, f"expected {inputs} weights", "hidden", name)
        require(len(self.output.weights) == units, f"expected {units} weights", "output")
        for name, other in self.compare.items():
            require(len(other.truth) == len(self.truth), "not as long as `truth`", "compare", name)
        distinct = len(self.headings()[1]) == units + 2 + len(self.compare)
        require(distinct, "each column needs its own name, besides output and target", "hidden")
        return corner_rows(len(self.truth))

    def network(self) -> Network:
        layers = (list(self.hidden.values()), [self.output])
        matrices = [
            make_layer(
                np.transpose([unit.weights for unit in units]), [unit.bias for unit in units]
            )
            for units in layers
        ]
        return Network(matrices, self.activation)

    def measure(self, point: int, lab: Lab) -> Cells:
        inputs = corners(len(self.truth))[[point]].astype(np.float64)
        _, hidden, output = self.network().signals(inputs)
        return {
            **dict(zip(self.hidden, hidden[0].tolist(), strict=True)),
            "output": activate(self.output_activation, output).item(),
            "target": self.truth[point],
            **{name: other.truth[point] for name, other in self.compare.items()},
        }
