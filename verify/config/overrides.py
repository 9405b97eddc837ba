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
        if key[0] == "training" and len(key) == 2:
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
    """The mapping that holds `key`. A new last step is left for validation to judge."""
    name, parent = ".".join(key), _by_name(data)
    if len(key) == 1 and key[0] not in data:
        raise _unknown(data, key, key[0], [*data, *Training.model_fields])
    for step in key[:-1]:
        if step not in parent:
            raise _unknown(data, key, step, list(parent))
        node = parent[step]
        parent = _by_name(node)
        if not parent and node != {}:
            raise UserError(f"--set {name}: expected the name of one setting")
    if key[:-1] == ["sections"]:
        raise UserError(f"--set {name}: expected the name of one setting")
    return parent


def _by_name(node: Any) -> dict[str, Any]:
    """What a key can name below this node. Sections go by their number."""
    if isinstance(node, list):
        return {
            each["number"]: each for each in node if isinstance(each, dict) and "number" in each
        }
    return node if isinstance(node, dict) else {}


def _unknown(data: Any, key: list[str], step: str, known: list[str]) -> UserError:
    deeper = [".".join(path) for path in _paths(data) if path[-len(key) :] == key]
    hint = f"; did you mean {' or '.join(deeper[:8])}?" if deeper else suggestion(step, known)
    return UserError(f"--set {'.'.join(key)}: there is no '{step}'{hint}")


def _paths(node: Any) -> list[list[str]]:
    children = _by_name(node).items()
    return [[name, *rest] for name, child in children for rest in [[], *_paths(child)]]
