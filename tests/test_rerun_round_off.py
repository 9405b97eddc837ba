"""Round-off is what computers really do differently, and chance is never taken for it."""

import random

import pytest
from conftest import invoke, slow
from rerun_tools import CHAOS, checked, found, judged, places, pytorch

from verify.studies.rerun.running import conditions


def test_twins_show_round_off_and_controls_show_chance():
    assert found("0.83", "0.90", ["0.90"], ["0.85"]) == [(1, "round-off", "0.83", "0.90")]
    assert found("0.60", "0.90", ["0.90"], ["0.85"]) == [(1, "different", "0.60", "0.90")]
    assert found("0.90", "0.90", ["0.90"], ["0.85"]) == [(1, "fragile", "0.90", "0.90")]
    assert found("0.90", "0.90", ["0.85"]) == [(1, "random", "0.90", "0.90")]
    assert found("0.10", "0.90", ["0.85"]) == [(1, "different", "0.10", "0.90")]
    assert found("True", "False", ["False"], ["True"]) == [(1, "round-off", "True", "False")]


@slow
def test_round_off_passes_and_a_stable_digit_does_not(saved):
    path = saved(CHAOS + "# chaos 0.6000 stable 2.7183\n", "a.py")
    assert places(checked(path, runs=40)) == [(6, "round-off")]
    assert [invoke("rerun", path, *more).exit_code for more in ([], ["--strict"])] == [0, 1]
    file = checked(saved(CHAOS + "# chaos 0.6000 stable 2.7184\n", "a.py"), runs=40)
    assert (file.status, places(file)) == ("different", [(6, "round-off"), (6, "different")])
    assert file.runs < 15
    file = checked(saved(CHAOS + "# chaos 1.6000 stable 2.7183\n", "a.py"), runs=12)
    assert (places(file), file.runs) == ([(6, "different")], 14)


@slow
def test_a_fragile_figure_gets_its_safe_digits_in_three_runs(saved):
    code = "import math\nprint(math.exp(1.1))\n"
    file = checked(saved(f"{code}# 3.0041660239464334\n", "a.py"), runs=40)
    assert (file.status, places(file), file.runs) == ("fine", [(3, "fragile")], 3)
    assert file.findings[0].safe == "3.00416602394643"


@slow
@pytest.mark.parametrize(
    "script",
    [
        # Seeded uniform draws, whole powers, roots and sums of whole numbers are the same everywhere.
        "import numpy as np\nprint(np.random.default_rng(3).random(4).view(np.uint8).sum() % 7)\n# 9",
        "base, n = 7.0, 18\nprint(int(base**n) % 10)\n# 8",
        "import numpy as np\nprint(np.linalg.solve(np.eye(2), [0.3, 0.1])[0] == np.linalg.norm(np.array([0.3]), np.inf) == 0.3)\n# False",
        "import math\nprint(math.sqrt(3) ** 2 == 3)\n# True",
        "import numpy as np\nx = np.arange(2e5)\nprint(x @ x - 2666646666700000, x.sum() % 2)\n# 0.5 0.0",
    ],
)
def test_what_is_the_same_on_every_computer_is_never_excused(saved, script):
    file = checked(saved(script, "a.py"), runs=40)
    assert [spot.standing for spot in file.findings] == ["different"]
    assert not file.findings[0].moved


@slow
@pytest.mark.parametrize(
    "start",
    [
        "x = np.random.RandomState(1).randn() % 1",
        "f = np.tanh\nx = f(np.linspace(0.1, 2, 50)).prod() * 1e9 % 1",
        "a = np.random.default_rng(1).random(999)\nx = a @ a % 1",
        "a = np.random.default_rng(1).random((99, 99))\nx = a.dot(a).prod(0).max() ** 0.01 * 1e9 % 1",
        "a = np.random.default_rng(1).random((9, 9))\nx = np.linalg.solve(a, a[0])[0] % 1",
        "import numba\nhalf = numba.njit(lambda v: v**2 / v / 2)\nx = half(np.random.default_rng(1).random())",
    ],
)
def test_twins_reach_it_with_no_help_from_the_cpu(saved, monkeypatch, start):
    monkeypatch.setattr(conditions, "_OLDER_CPUS", [])
    code = (
        f"import numpy as np\n{start}\nfor _ in range(300):\n    x = 3.9 * x * (1 - x)\nprint(x)\n"
    )
    path = saved(code, "a.py")
    assert checked(path, update=True).status == "updated"
    file = checked(path, runs=8)
    assert ([spot.standing for spot in file.findings], file.failed_twins) == (["fragile"], [])


@slow
def test_a_projects_own_modules_are_reached_too(saved):
    saved("import math\ndef grow(x):\n    return math.exp(x)\n", "tools.py")
    file = checked(saved("import tools\nprint(tools.grow(1.1))\n# 3.0041660239464334\n", "a.py"))
    assert places(file) == [(3, "fragile")]


@slow
def test_a_twin_runs_what_the_plain_run_runs(saved):
    code = """\
import math, multiprocessing, pickle, numpy as np
class Odd:
    def __matmul__(self, other): return "at"
    def sum(self): return "own"
def root(x):
    return round(x ** 0.25 * math.cos(0.0), 3)
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.map(root, [16.0]))
    out = np.ones(2)
    print(isinstance(np.exp, np.ufunc), np.exp(out, out=out) is out, Odd() @ 1, Odd().sum())
    print(np.ones((2, 3)).sum(axis=(0, 1)), np.ones((2, 3)).mean(0, keepdims=True).shape, pow(2, 5, 7))
# [2.0]
# True True at own
# 6.0 (1, 3) 4
"""
    file = checked(saved(code, "a.py"))
    assert (file.status, file.findings, file.failed_twins) == ("fine", [], [])


@slow
def test_a_twin_that_hangs_is_stopped_and_named(saved):
    code = "import math\nwhile math.exp(1.1) != math.exp.__call__(1.1):\n    pass\nprint(5)\n# 5\n"
    file = checked(saved(code, "a.py"), runs=40, timeout=600)
    assert (file.status, file.runs) == ("fine", 2)
    assert "far longer" in file.failed_twins[0].text.en


@slow
@pytest.mark.parametrize(
    ("code", "outcomes"),
    [
        ("import random\nprint(random.choice(['up', 'down']))", ["up", "down"]),
        ("import random\nprint(random.Random().random() < 0.3)", ["True", "False"]),
        ("import numpy as np\nprint(np.random.randint(2) / 3)", ["0.0", "0.3333333333333333"]),
        ("import numpy as np\nprint(np.random.default_rng().integers(2))", ["0", "1"]),
        ("import random\nx = random.randrange(2)\nrandom.seed(0)\nprint(x)", ["0", "1"]),
        ("print({'x', 'y'})", ["{'x', 'y'}", "{'y', 'x'}"]),
    ],
)
def test_chance_is_random_whichever_way_it_fell(saved, code, outcomes):
    for outcome in outcomes:
        file = checked(saved(f"{code}\n# {outcome}\n", "a.py"), runs=40, strict=True)
        assert (file.status, {spot.standing for spot in file.findings}) == ("different", {"random"})


@pytest.mark.parametrize(
    "code",
    [
        "import random\nrandom.seed(1)\nprint(random.random() < 2)",
        "import numpy as np\nnp.random.seed(1)\nprint(np.random.rand() < np.random.RandomState(1).rand() + 1)",
        "import tempfile\nprint(bool(tempfile.mkdtemp()))",
    ],
)
def test_seeded_draws_cost_no_more_runs(saved, code):
    file = checked(saved(f"{code}\n# True\n", "a.py"), runs=40)
    assert (file.status, file.runs) == ("fine", 2)


@slow
def test_an_unseeded_document_gets_the_same_page_every_time(saved):
    code = (
        "import random, numpy as np\nprint(5 + random.random(), np.random.default_rng().normal())\n"
    )
    path = saved(f"{code}# 5.512345 0.25\n", "a.py")
    first, second = (invoke("rerun", path, "--lang", "en", "-j", jobs) for jobs in (1, 3))
    assert (first.exit_code, first.stdout) == (0, second.stdout)
    assert "[random]" in first.stdout and "Set a seed for line 2" in first.stdout
    assert places(checked(saved(f"{code}# 9.5 0.25\n", "a.py"), runs=40)) == [
        (3, "different"),
        (3, "random"),
    ]


def words_in_any_order(rng):
    return " ".join(rng.sample(["one", "two", "three", "four", "five", "six"], 6))


UNSEEDED = {
    "one normal": lambda rng: f"{rng.gauss(0, 1):.4f}",
    "one with a heavy tail": lambda rng: f"{rng.lognormvariate(0, 2):.4f}",
    "many with heavy tails": lambda rng: " ".join(
        f"{rng.expovariate(1) ** 3:.4f}" for _ in range(30)
    ),
    "many rare flags": lambda rng: " ".join(str(int(rng.random() < 0.02)) for _ in range(30)),
    "a changing number of lines": lambda rng: "\n".join(
        f"try {n}" for n in range(1 + int(rng.expovariate(0.3)))
    ),
    "words": words_in_any_order,
}


@slow
@pytest.mark.parametrize("kind", UNSEEDED)
def test_chance_fails_a_right_document_at_most_once_in_a_hundred(kind):
    rng = random.Random(kind)
    failures = 0
    for _ in range(500):
        stored, plain, *controls = (UNSEEDED[kind](rng) for _ in range(42))
        failures += any(spot.standing == "different" for spot in judged(stored, plain, controls))
    assert failures <= 5


def test_what_no_run_comes_near_is_still_different():
    rng = random.Random(0)
    runs = [f"{rng.expovariate(1) ** 3:.4f} {rng.gauss(0.9, 0.01):.4f}" for _ in range(41)]
    assert [spot.standing for spot in judged("1e9 0.5", runs[0], runs[1:])] == ["different"] * 2
    runs = [words_in_any_order(rng) for _ in range(41)]
    (spot,) = judged("one two three four five ten", runs[0], runs[1:])
    assert spot.standing == "different"


TRAINING = """\
import torch
torch.manual_seed(0)
x = torch.randn(256, 64) * 30
net = torch.nn.Sequential(torch.nn.Linear(64, 32), torch.nn.Tanh(), torch.nn.Linear(32, 1))
step = torch.optim.SGD(net.parameters(), lr=1e-3)
for _ in range(20):
    step.zero_grad()
    loss = torch.nn.functional.mse_loss(net(x), x[:, :1])
    loss.backward()
    step.step()
print(net(x).sum().item(), net[0].weight.grad.sum().item())
print((torch.arange(400.0) @ torch.ones(400)).item(), torch.tensor([1.0, 0, 1]).mean().item())
"""


@slow
@pytorch
def test_pytorchs_float32_round_off_is_measured_and_its_exact_sums_stay(saved, monkeypatch):
    monkeypatch.setattr(conditions, "_OLDER_CPUS", [])
    path = saved(TRAINING, "a.py")
    checked(path, update=True)
    assert "# 79800.0 0.6666666865348816" in path.read_text()
    file = checked(path, runs=8)
    assert (set(places(file)), file.failed_twins) == ({(15, "fragile")}, [])


@slow
@pytorch
def test_pytorchs_unseeded_weights_are_random(saved):
    file = checked(saved("import torch\nprint(torch.rand(1).item())\n# 0.5\n", "a.py"), runs=5)
    assert places(file) == [(3, "random")]


@slow
def test_lines_in_the_order_of_a_set_are_random_unless_an_entry_is_wrong(saved):
    code = "for word in set('a bb ccc dddd eeeee'.split()):\n    print(word, len(word))\n"
    stored = "# eeeee 5\n# a 1\n# dddd 4\n# bb 2\n# {} 3\n"
    file = checked(saved(code + stored.format("ccc"), "a.py"), runs=40)
    assert (file.status, file.runs) == ("fine", 11)
    assert checked(saved(code + stored.format("fff"), "a.py"), runs=40).status == "different"
