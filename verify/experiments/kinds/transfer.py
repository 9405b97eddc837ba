"""A network's last hidden layer, frozen and tried on other tasks with a converged probe."""

from pydantic import Field

from verify.experiments.experiment import OneNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import Distinct, Positive, require
from verify.experiments.setup import Setup, require_small, require_solvable, require_two_classes
from verify.numerics.network import Network
from verify.numerics.probes import converge_probe
from verify.table import Cells, column
from verify.text import Text


class Transfer(OneNetwork[str]):
    corner = Text("과제", "task")
    measures = {
        "input": column("입력 그대로", "raw input"),
        "untrained": column("학습 전 은닉층", "untrained features"),
        "frozen": column("학습한 은닉층", "trained features"),
    }

    tasks: Distinct[str] = Field(description="Names of datasets.")
    l2: Positive = 1e-4

    def rows(self, setup: Setup) -> dict[str, Row[str]]:
        sizes = setup.recipe(self.network, "network").sizes
        require_solvable(max(sizes[0], sizes[-2]), "network")
        for i, name in enumerate(self.tasks):
            task = setup.dataset(name, "tasks", i)
            require(task.dimension == sizes[0], f"expected {sizes[0]} dimensions", "tasks", i)
            require_two_classes(task, "tasks", i)
            require_small(sizes, task.points, "tasks", i)
        return {
            name: Row(setup.dataset(name).label or Text.same(name), name) for name in self.tasks
        }

    def measure(self, task: str, lab: Lab) -> Cells:
        trained, data = lab.trained(self.network), lab.dataset(task)
        last = len(trained.layers) - 1

        def held_out(network: Network, layer: int) -> float:
            probe = converge_probe(data.train.through(network, layer), self.l2)
            return probe.accuracy(data.test.through(network, layer))

        return {
            "input": held_out(trained, 0),
            "untrained": held_out(lab.untrained(self.network), last),
            "frozen": held_out(trained, last),
        }
