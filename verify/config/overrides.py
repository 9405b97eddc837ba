"""`--set KEY=VALUE`: changes a parsed config before it is validated."""

import json
from typing import Any

from verify.config.reader import parse
from verify.errors import UserError
from verify.experiments.setup import Training
from verify.text import composed, suggestion


def override(data: Any, assignments: list[str]) -> Any:
    data = json.loads(json.dumps(data))  # a copy in which aliases no longer share anything
    changes = [_read(assignment) for assignment in assignments]
    # A training setting holds for every network, but a change to one network wins in any order.
    for key, value in sorted(changes, key=lambda change: change[0][0] != "training"):
        if key[0] == "training":
            if not data.get("networks"):
                raise UserError(f"--set {'.'.join(key)}: this problem trains no network")
            data.setdefault("training", {})
            for network in data["networks"].values():
                network.pop(key[-1], None)
        _parent(data, key)[key[-1]] = value
    return data


def _read(assignment: str) -> tuple[list[str], Any]:
    name, equals, typed = composed(assignment).partition("=")
    if not (equals and name.strip() and typed.strip()):
        raise UserError(f"--set {assignment}: expected KEY=VALUE, such as training.rate=0.1")
    value, faults = parse(typed.encode(errors="replace"))
    if faults:
        raise UserError(f"--set {assignment}: {faults[0]}")
    key = name.strip().split(".")
    return (["training", *key] if key[0] in Training.model_fields else key), value


def _parent(data: Any, key: list[str]) -> dict[str, Any]:
    node = data
    for depth, step in enumerate(key):
        if key[:depth] == ["sections"]:
            node = {str(int(float(section["number"]))): section for section in node}
        last = depth == len(key) - 1
        if not isinstance(node, dict) or (last and key[:depth] == ["sections"]):
            raise UserError(f"--set {'.'.join(key)}: expected the name of one setting")
        if step not in node and (not last or depth == 0):
            everywhere = [".".join(path) for path in _paths(data) if path[-len(key) :] == key]
            hint = (
                f"; did you mean {' or '.join(everywhere)}?"
                if everywhere
                else suggestion(step, node)
            )
            raise UserError(f"--set {'.'.join(key)}: there is no '{step}'{hint}")
        parent, node = node, node.get(step)
    return parent


def _paths(node: Any) -> list[list[str]]:
    if isinstance(node, list):
        node = {
            each["number"]: each for each in node if isinstance(each, dict) and "number" in each
        }
    if not isinstance(node, dict):
        return []
    return [[name, *rest] for name, child in node.items() for rest in [[], *_paths(child)]]
