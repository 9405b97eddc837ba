"""Throws a network's last layer away and learns it again on the frozen layers below."""

from pydantic import Field

from verify.experiments.experiment import TEST, OneNetwork, Row
from verify.experiments.lab import Lab
from verify.experiments.settings import NotNegative, Seed
from verify.experiments.setup import OptimiserSettings, Setup
from verify.numerics.network import Network, random_layer
from verify.numerics.training import train
from verify.table import Cells, column
from verify.text import Text

STAGES = {
    "reset": Text("새로 뽑은 직후", "just reset"),
    "refit": Text("다시 학습한 뒤", "refitted"),
    "original": Text("원래 그대로", "original"),
}


class Refit(OneNetwork[str], OptimiserSettings):
    corner = Text("마지막 층", "last layer")
    measures = {
        "all": column("전체 정확도(학습 점 포함)", "all points (train included)"),
        "test": TEST,
    }

    seed: Seed = Field(description="Draws the new layer, and then the batches.")
    deviation: NotNegative = 0.05

    def rows(self, setup: Setup) -> dict[str, Row[str]]:
        setup.recipe(self.network, "network")
        return {stage: Row(label, stage) for stage, label in STAGES.items()}

    def measure(self, stage: str, lab: Lab) -> Cells:
        network, data = lab.trained(self.network), lab.data(self.network)
        *body, head = network.layers
        rng = lab.generator(self.seed)
        if stage != "original":
            head = lab.nudged(random_layer(len(head) - 1, head.shape[1], self.deviation, rng))
        if stage == "refit":
            features = data.train.through(network, len(body))
            (head,) = train(Network([head]), features, self.optimiser(), rng).layers
        rebuilt = Network([*body, head], network.activation)
        return {"all": rebuilt.accuracy(data.all), "test": rebuilt.accuracy(data.test)}
