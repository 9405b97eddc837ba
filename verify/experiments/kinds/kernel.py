"""Fixed RBF features against a network's learned ones, on that network's data."""

from verify.experiments.experiment import DIMENSION, PerNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Positive, Some, require
from verify.experiments.setup import Setup, require_two_classes
from verify.numerics.probes import kernel_scores
from verify.table import COUNT, Cells, column
from verify.text import Text

MAX_KERNEL_POINTS = 2000  # solving takes the cube of this


class Kernel(PerNetwork):
    corner = Text("자료", "data")
    measures = {
        "dimension": DIMENSION,
        "kernel": column("RBF 커널의 정확도", "RBF kernel, held-out"),
        "network": column("신경망의 정확도", "network, held-out"),
        "kernel_size": column("커널이 저장하는 수", "numbers the kernel keeps", COUNT),
        "network_size": column("신경망이 저장하는 수", "numbers the network keeps", COUNT),
    }

    gammas: Some[Positive]  # the best held-out score counts, which favours the kernel
    ridge: Positive

    def rows(self, setup: Setup) -> dict[str, Row[str]]:
        for i, name in enumerate(self.networks):
            data = setup.recipe(name, "networks", i).dataset
            require_two_classes(data, "networks", i)
            few = data.train <= MAX_KERNEL_POINTS
            require(few, f"a kernel takes at most {MAX_KERNEL_POINTS} points", "networks", i)
        return super().rows(setup)

    def measure(self, name: str, lab: Lab) -> Cells:
        network, (_, train, test) = lab.trained(name), lab.data(name)
        scores = (kernel_scores(train, test.inputs, gamma, self.ridge) for gamma in self.gammas)
        return {
            "dimension": network.sizes[0],
            "kernel": max(test.share(each > 0) for each in scores),
            "network": network.accuracy(test),
            "kernel_size": train.inputs.size + len(train.labels),
            "network_size": len(network.parameters),
        }
