"""How many weights a network has, with and without its biases."""

from verify.experiments.experiment import Experiment, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Named, Sizes
from verify.experiments.setup import Setup, shape
from verify.numerics.network import count_parameters
from verify.table import COUNT, Cells, column
from verify.text import Text


class Weights(Experiment[list[int]]):
    corner = Text("층의 너비", "widths")
    measures = {
        "weights": column("치우침을 뺀 수", "without biases", COUNT),
        "parameters": column("치우침을 넣은 수", "with biases", COUNT),
    }

    shapes: Named[Sizes]

    def rows(self, setup: Setup) -> dict[str, Row[list[int]]]:
        return {name: Row(Text.same(shape(sizes)), sizes) for name, sizes in self.shapes.items()}

    def measure(self, sizes: list[int], lab: Lab) -> Cells:
        parameters = count_parameters(sizes)
        return {"weights": parameters - sum(sizes[1:]), "parameters": parameters}
