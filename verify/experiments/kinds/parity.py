"""The parity of n bits, built in one hidden layer and as a tree, and tried on every input."""

import numpy as np

from verify.experiments.experiment import Experiment, Row, numbered_rows
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Width, require
from verify.experiments.setup import Setup
from verify.numerics.constructions import flat_parity, parity_tree
from verify.numerics.linear import total
from verify.numerics.logic import corners
from verify.table import COUNT, Cells, column
from verify.text import Text


class Parity(Experiment[int]):
    corner = Text("비트 수", "bits")
    measures = {
        "flat_units": column("한 층: 단위 수", "one layer: units", COUNT),
        "flat_errors": column("한 층: 틀린 입력", "one layer: errors", COUNT),
        "tree_units": column("트리: 단위 수", "tree: units", COUNT),
        "tree_depth": column("트리: 깊이", "tree: depth", COUNT),
        "tree_errors": column("트리: 틀린 입력", "tree: errors", COUNT),
    }

    bits: Distinct[Width]

    def rows(self, setup: Setup) -> dict[str, Row[int]]:
        require(set(self.bits) <= {2, 4, 8, 16}, "expected 2, 4, 8 or 16", "bits")
        return numbered_rows("n", self.bits)

    def measure(self, bits: int, lab: Lab) -> Cells:
        inputs = corners(1 << bits).astype(np.float64)
        odd = total(inputs, axis=1)[:, None] % 2
        flat, tree = flat_parity(bits), parity_tree(bits)
        return {
            "flat_units": flat.units,
            "flat_errors": int(np.count_nonzero(flat(inputs) != odd)),
            "tree_units": tree.units,
            "tree_depth": len(tree.layers) - 1,
            "tree_errors": int(np.count_nonzero(tree(inputs) != odd)),
        }
