"""A network's gradient by back-propagation and by differences, in error and in passes."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from verify.experiments.experiment import PARAMETERS, OneNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Positive, require
from verify.experiments.setup import Setup
from verify.numerics.calculus import numerical_gradient
from verify.numerics.linear import Floats, largest_gap
from verify.numerics.network import Network, Samples, count_parameters
from verify.numerics.training import gradient
from verify.table import COUNT, SCIENTIFIC, Cells, column
from verify.text import Text

MAX_DIFFERENCED = 5000  # parameters; each costs two passes
Result = TypeVar("Result")
Method = Callable[[Network, Samples], float] | None


class Backprop(OneNetwork[Method]):
    corner = Text("방법", "method")
    measures = {
        "parameters": PARAMETERS,
        "passes": column("통과 횟수", "passes", COUNT),
        "slopes": column("0이 아닌 기울기", "slopes that are not 0", COUNT),
        "error": column("역전파와의 차", "gap to back-propagation", SCIENTIFIC),
    }

    h: Positive = 1e-5

    def rows(self, setup: Setup) -> dict[str, Row[Method]]:
        few = count_parameters(setup.recipe(self.network, "network").sizes) <= MAX_DIFFERENCED
        require(few, f"differences take at most {MAX_DIFFERENCED} parameters", "network")
        return {
            "backprop": Row(Text("손실의 역전파", "back-propagation of the loss"), None),
            "loss": Row(Text("손실의 차분", "differences of the loss"), Network.loss),
            "accuracy": Row(Text("정확도의 차분", "differences of the accuracy"), Network.accuracy),
        }

    def measure(self, score: Method, lab: Lab) -> Cells:
        network, samples = lab.trained(self.network), lab.data(self.network).train
        passes = 0

        def counted(one_pass: Callable[[Network, Samples], Result], parameters: Floats) -> Result:
            nonlocal passes
            passes += 1
            return one_pass(network.with_parameters(parameters), samples)

        if score:
            slopes = numerical_gradient(partial(counted, score), network.parameters, self.h)
        else:
            slopes = counted(gradient, network.parameters).parameters
        error = None
        if score is Network.loss:
            error = largest_gap(slopes, gradient(network, samples).parameters)
        return {
            "parameters": len(slopes),
            "passes": passes,
            "slopes": int(np.count_nonzero(slopes)),
            "error": error,
        }
