"""`--set KEY=VALUE`: the selected sections under changed settings."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from verify.config.reader import parse
from verify.config.targets import Selection
from verify.config.validation import spelt, validate
from verify.errors import UserError
from verify.experiments.datasets import BaseDataset
from verify.experiments.setup import Training
from verify.text import composed, suggestion


class Change(NamedTuple):
    key: list[str]
    value: Any

    @classmethod
    def read(cls, assignment: str) -> "Change":
        name, equals, typed = composed(assignment).partition("=")
        if not (equals and name.strip() and typed.strip()):
            raise UserError(f"--set {assignment}: expected KEY=VALUE, such as rate=0.1")
        value, faults = parse(typed.encode(errors="replace"))
        if faults:
            raise UserError(f"--set {assignment}: {faults[0]}")
        key = name.strip().split(".")
        return cls(["training", *key] if key[0] in Training.model_fields else key, value)

    @property
    def for_all_networks(self) -> bool:
        return self.key[:-1] == ["training"]


class _OutOfReach(UserError):
    """The key names nothing that the selected sections have."""


def what_if(
    selections: Sequence[Selection], assignments: Sequence[str], skip_unreached: bool
) -> list[Selection]:
    # A change to one network wins over a change to all, in whichever order they were given.
    changes = sorted(map(Change.read, assignments), key=lambda each: not each.for_all_networks)
    changed = []
    unreached: list[str] = []
    for selection in selections:
        try:
            changed.append(_changed(selection, changes))
        except _OutOfReach as error:
            unreached.append(f"{selection.source.name}: --set {error}")
    if unreached and not (changed and skip_unreached):
        raise UserError(*unreached)
    return changed


def _changed(selection: Selection, changes: list[Change]) -> Selection:
    data = json.loads(json.dumps(selection.problem.typed))  # aliases no longer share anything
    chosen = (selection.includes(section.number) for section in selection.problem.sections)
    data["sections"] = list(compress(data["sections"], chosen))
    for change in changes:
        if change.for_all_networks:
            _clear_networks(data, change.key, selection)
        parent, last = _parent(data, change.key), change.key[-1]
        if change.key[0] == "datasets" and last == "kind" and parent.get(last) != change.value:
            for key in parent.keys() - BaseDataset.model_fields:  # the old kind's own keys
                del parent[key]
        parent[last] = change.value

    # A change may take away cells that claims look at. Those claims are then undecided.
    problem = validate(data, check_cells=False)
    if isinstance(problem, list):
        raise UserError(*(f"{selection.source.name}: --set: {spelt(r, data)}" for r in problem))
    return replace(selection, problem=problem)


def _clear_networks(data: Any, key: list[str], selection: Selection) -> None:
    """Makes every network take this setting from `training`."""
    rows = ((s.experiment, row) for s in selection.sections for row in s.rows.values())
    if not any(experiment.trains(row.subject) for experiment, row in rows):
        hint = _elsewhere({"sections": data["sections"]}, key[-1:])
        raise _OutOfReach(f"{key[-1]}: no selected section trains one of the `networks`{hint}")
    data.setdefault("training", {})
    for network in data["networks"].values():
        network.pop(key[-1], None)


def _parent(data: Any, key: list[str]) -> dict[str, Any]:
    """The mapping that holds `key`. A new last step is left for validation to judge."""
    name, parent = ".".join(key), _by_name(data)
    for depth, step in enumerate(key[:-1] or key):
        if step not in parent:
            known = [*parent, *(() if depth else Training.model_fields)]
            hint = _elsewhere(data, key) or suggestion(step, known)
            raise _OutOfReach(f"{name}: there is no '{step}'{hint}")
        if len(key) > 1:
            node, parent = parent[step], _by_name(parent[step])
            if (not parent and node != {}) or key[:-1] == ["sections"]:
                raise UserError(f"--set {name}: expected the name of one setting")
    return parent


def _elsewhere(data: Any, key: list[str]) -> str:
    """The hint for a key that is right but lacks its first steps."""
    datasets = _by_name(data.get("datasets"))
    optional = (
        ["datasets", name, field] for name in datasets for field in BaseDataset.model_fields
    )
    ends = (".".join(path) for path in (*_paths(data), *optional) if path[-len(key) :] == key)
    found = list(dict.fromkeys(ends))
    return f"; did you mean {' or '.join(found[:8])}?" if found else ""


def _paths(node: Any) -> list[list[str]]:
    children = _by_name(node).items()
    return [[name, *rest] for name, child in children for rest in [[], *_paths(child)]]


def _by_name(node: Any) -> dict[str, Any]:
    """What a key can name below this node. Sections go by their number."""
    if isinstance(node, list):
        return {
            each["number"]: each for each in node if isinstance(each, dict) and "number" in each
        }
    return node if isinstance(node, dict) else {}
