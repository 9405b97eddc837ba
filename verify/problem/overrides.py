"""`--set KEY=VALUE`: the selected sections under changed settings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from verify.engine.dataset import Dataset
from verify.engine.setup import MAX_DEPTH, Training
from verify.errors import UserError
from verify.problem.models import Problem
from verify.problem.reader import as_typed, read_value
from verify.problem.targets import Selection
from verify.problem.validation import validate, with_key
from verify.sentences import errors as say
from verify.text import Text, composed, phrase

_GROUPS = ("datasets", "training", "networks")
_SHAPE = ("depth", "width")
# The keys of a section whose values name no network or dataset that it works with.
_PROSE = ("title", "note", "kind", "columns", "claims", "published", "printed", "twins", "label")


class Change(NamedTuple):
    name: str  # as it was given
    key: list[str]
    value: Any

    @classmethod
    def at(cls, name: str, typed: Any) -> "Change":
        key = composed(name).strip().split(".")
        if key[0] in Training.model_fields:
            key = ["training", *key]
        elif len(key) == 1 and key[0] in _SHAPE:
            key = ["networks", "*", *key]
        return cls(name, key, typed)


class _Unused(UserError):
    """The key names nothing that this problem's selected sections use."""


def changes_of(settings: Mapping[str, Any]) -> list[Change]:
    """A string is read as YAML."""
    return [
        Change.at(name, read_value(value, name) if isinstance(value, str) else as_typed(value))
        for name, value in settings.items()
    ]


def overridden(selections: Sequence[Selection], changes: Sequence[Change]) -> list[Selection]:
    """A problem that uses none of the changes stays the same object."""
    # A change to one network wins over a change to all, in whichever order they were given.
    changes = sorted(changes, key=lambda change: "*" not in change.key)
    unused: dict[str, list[UserError]] = {change.name: [] for change in changes}
    changed = []
    for selection in selections:
        edit = _Edit(selection)
        for change in changes:
            try:
                edit.apply(change)
            except _Unused as error:
                unused[change.name].append(error)
        changed.append(edit.selection() if edit.applied else selection)
    for errors in unused.values():
        if len(errors) == len(selections):
            raise UserError(*dict.fromkeys(line for error in errors for line in error.lines))
    if not any(selection.sections for selection in changed):
        raise UserError(*(why for each in changed for why in each.left_out.values()))
    return changed


class _Edit:
    """A copy of a problem's parsed YAML, and the changes made to it."""

    def __init__(self, original: Selection) -> None:
        self.original = original
        self.applied: list[Change] = []
        self.data = json.loads(json.dumps(original.problem.typed))  # aliases share nothing now
        for key in _GROUPS:
            self.data[key] = self.data.get(key) or {}
        numbered = zip(original.problem.sections, self.data["sections"], strict=True)
        self.chosen = {str(n): raw for n, raw in numbered if original.includes(n)}

    @property
    def networks(self) -> dict[str, dict[str, Any]]:
        """Those that the selected sections name."""
        named = {word for _, word in _leaves(self.chosen, skip=_PROSE)}
        return {name: own for name, own in self.data["networks"].items() if name in named}

    def apply(self, change: Change) -> None:
        match change.key:
            case ["training", setting]:
                self._for_training(setting, change)
            case ["networks", name, *rest] if len(rest) <= 1 and (rest or name != "*"):
                self._for_networks(name, rest, change)
            case ["datasets", name, *_] if name in self.data["datasets"]:
                self._require_dataset(name, change)
                self._assign(change)
            case _:
                self._assign(change)
        self.applied.append(change)

    def selection(self) -> Selection:
        """Sections that the changes make impossible are left out, unless they were changed."""
        name = self.original.problem.name
        left_out: dict[int, Text] = {}
        changed = [self.chosen.get(c.key[1]) for c in self.applied if c.key[0] == "sections"]
        # A change may take away cells that claims look at. Those claims are then undecided.
        while isinstance(problem := validate(self.data, name, check_cells=False), list):
            causes = [phrase("{}: {}", name, with_key(each, self.data)) for each in problem]
            first, position, *_ = (*problem[0].key, None, None)
            if first != "sections" or not isinstance(position, int):
                raise UserError(*causes)
            section = self.data["sections"].pop(position)
            if any(section is each for each in changed):
                raise UserError(*causes)
            for number, raw in self.chosen.items():
                left_out |= {int(number): causes[0]} if raw is section else {}
            if not self.data["sections"]:
                problem = Problem(name, self.original.problem.settings, self.data)
                break
        return replace(self.original, problem=problem, left_out=left_out)

    def _for_training(self, setting: str, change: Change) -> None:
        """Networks that set their own keep it, so a control stays a control."""
        if all(own.get(setting) is not None for own in self.networks.values()):
            own = say.OWN_SETTING.format(key=setting) if self.networks else None
            raise self._unused(change, own or self._elsewhere([setting]))
        self.data["training"][setting] = change.value

    def _for_networks(self, name: str, rest: list[str], change: Change) -> None:
        settings = {rest[0]: change.value} if rest else change.value
        if not isinstance(settings, dict):
            raise UserError(phrase("{}: {}", change.name, say.EXPECTED_MAPPING))
        if name != "*" and name not in self.data["networks"]:
            self._add_network(name, settings, change)
        networks = [own for each, own in self.networks.items() if name in (each, "*")]
        if name == "*" and rest[0] in _SHAPE:
            networks = [own for own in networks if own["hidden"]]  # a linear control stays one
        if not networks:
            raise self._unused(change, None)
        for own in networks:
            if not rest:
                own.clear()
            if rest and rest[0] in _SHAPE:
                own |= {"hidden": _reshaped(own["hidden"], change), "label": None}
            else:
                own |= settings

    def _add_network(self, name: str, settings: dict[str, Any], change: Change) -> None:
        lists = [raw["networks"] for raw in self.chosen.values() if "networks" in raw]
        if not (lists and "hidden" in settings):
            raise _Unused(
                phrase("{}: {}", change.name, say.unknown("network", name, self.networks))
            )
        # Where there are several datasets, it joins the one that its section is about.
        neighbour = self.data["networks"].get(lists[0][0], {})
        self.data["networks"][name] = {"dataset": neighbour.get("dataset")}
        for listed in lists:
            listed.append(name)

    def _require_dataset(self, name: str, change: Change) -> None:
        default = self.data["training"].get("dataset") or next(iter(self.data["datasets"]))
        trained_on = [own.get("dataset") or default for own in self.networks.values()]
        sections = {n: {**raw, "networks": None, "network": None} for n, raw in self.chosen.items()}
        if name not in trained_on and all(word != name for _, word in _leaves(sections, _PROSE)):
            raise self._unused(change, None)

    def _assign(self, change: Change) -> None:
        """A new last step is left for validation to judge."""
        *path, last = change.key
        parent: Any = {**self.data, "sections": self.chosen}
        for step in path or [last]:
            if not isinstance(parent, dict):
                break
            if step not in parent:
                known = [*parent, *(() if path else (*Training.model_fields, *_SHAPE))]
                hint = self._elsewhere(change.key) or say.suggestion(step, known)
                raise _Unused(Text.of(f"{change.name}: there is no '{step}'") + hint)
            parent = parent[step] if path else self.data
        if not isinstance(parent, dict) or (change.key[0] == "sections" and len(path) < 2):
            raise UserError(f"{change.name}: expected the name of one setting")
        if (
            isinstance(parent.get(last), dict)
            and last in _GROUPS
            and not isinstance(change.value, dict)
        ):
            raise UserError(phrase("{}: {}", change.name, say.EXPECTED_MAPPING))
        if change.key[::2] == ["datasets", "kind"] and parent.get(last) != change.value:
            for key in parent.keys() - Dataset.model_fields:  # the old kind's own keys
                del parent[key]
        parent[last] = change.value

    def _unused(self, change: Change, hint: Text | None) -> _Unused:
        return _Unused(say.UNUSED.format(key=change.name) + (hint or ""))

    def _elsewhere(self, key: list[str]) -> Text | None:
        """The hint for a key that is right but lacks its first steps."""
        datasets = {name: dict.fromkeys(Dataset.model_fields, "") | own
                    for name, own in self.data["datasets"].items()}  # fmt: skip
        tree = {"datasets": datasets, "networks": self.networks, "sections": self.chosen}
        ends = (".".join(path) for path, _ in _leaves(tree) if path[-len(key) :] == key)
        found = list(dict.fromkeys(ends))
        return say.DID_YOU_MEAN.format(name=" or ".join(found[:8])) if found else None


def _leaves(node: Any, skip: Sequence[str] = ()) -> Iterator[tuple[list[str], Any]]:
    """Each scalar below a node, with the keys that lead to it."""
    if isinstance(node, dict):
        for key, child in node.items():
            below = () if key in skip else _leaves(child, skip)
            yield from (([key, *path], value) for path, value in below)
    elif isinstance(node, list):
        for child in node:
            yield from _leaves(child, skip)
    else:
        yield [], node


def _reshaped(hidden: list[str], change: Change) -> list[Any]:
    """`width` sets every hidden layer's. `depth` drops the last layers, or repeats the last."""
    if change.key[-1] == "width":
        return [change.value] * len(hidden)
    typed = str(change.value)
    if not (hidden and typed.isdecimal() and len(typed) < 9 and int(typed) <= MAX_DEPTH):
        raise UserError(
            f"{change.name}: expected 0 to {MAX_DEPTH}, for a network with a hidden layer"
        )
    return (hidden + hidden[-1:] * MAX_DEPTH)[: int(typed)]
