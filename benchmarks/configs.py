"""Configs that nobody tuned for. They are written as JSON, which is YAML too."""

import json

DEFAULT = {"hidden": [32, 32], "activation": "relu", "batch": 64, "steps": 6000, "rate": 0.01}

# Steps are chosen so that the numpy loop takes a few seconds, well above the start-up of either.
SHAPES = {
    "width 3": {"hidden": [3, 3], "steps": 60000},
    "width 17": {"hidden": [17, 17], "steps": 50000},
    "width 128": {"hidden": [128, 128], "steps": 12000},
    "width 513": {"hidden": [513, 513], "steps": 1200},
    "20 layers of 17": {"hidden": [17] * 20, "steps": 8000},
    "batch 1": {"batch": 1, "steps": 80000},
    "batch 7": {"batch": 7, "steps": 70000},
    "full batch": {"batch": "full", "steps": 3000},
    "tanh": {"activation": "tanh", "steps": 40000},
    "width 128, batch 1": {"hidden": [128, 128], "batch": 1, "steps": 40000},
    "width 128, full batch": {"hidden": [128, 128], "batch": "full", "steps": 400},
    "width 513, batch 1": {"hidden": [513, 513], "batch": 1, "steps": 4000},
    "width 513, full batch": {"hidden": [513, 513], "batch": "full", "steps": 50},
}


def write(root, name, points=3000, seed=7, **network):
    data = {"kind": "checker", "seed": seed, "extent": 3, "points": points}
    printed = {"heading": "network accuracy", "columns": ["test"], "rows": {"net": "mine"}}
    config = {
        "datasets": {"data": {**data, "train": points * 11 // 15}},
        "networks": {"net": DEFAULT | network},
        "sections": [{"number": 1, "kind": "accuracy", "networks": ["net"], "printed": printed}],
    }
    for folder in ("configs", "golden"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    path = root / "configs" / f"{name}.yaml"
    path.write_text(json.dumps(config))
    return path
