"""`--set KEY=VALUE`: the selected sections under changed settings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from verify.engine.dataset import Dataset
from verify.engine.setup import MAX_DEPTH, Training
from verify.errors import UserError
from verify.hints import DID_YOU_MEAN, suggestion, unknown
from verify.problem import words as say
from verify.problem.models import Problem, ProblemSettings
from verify.problem.reader import as_typed, read_value
from verify.problem.targets import Selection
from verify.problem.validation import validate, with_key
from verify.text import Text, composed, phrase

_GROUPS = ("networks", "training", "datasets")
_SHAPE = ("width", "depth")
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

    @property
    def turn(self) -> tuple[int, ...]:
        """Changes apply in one order, however they were given.

        Sections say which networks are used, so they go first, and reshaping goes last. A change
        to one network wins over a change to all.
        """
        group, *rest = self.key
        reshaping = (
            1 + _SHAPE.index(rest[-1]) if group == "networks" and rest and rest[-1] in _SHAPE else 0
        )
        one = "*" not in rest, rest[1:] not in ([], ["hidden"])
        return reshaping, 1 + _GROUPS.index(group) if group in _GROUPS else 0, *one


class _Unused(UserError):
    """The key names nothing that this problem's selected sections use."""


def changes_of(settings: Mapping[str, Any]) -> list[Change]:
    """A string is read as YAML."""
    if not (isinstance(settings, Mapping) and all(isinstance(key, str) for key in settings)):
        raise UserError('expected settings as a dict, such as {"rate": 0.1}')
    return [
        Change.at(
            name,
            read_value(value, name) if isinstance(value, str) else as_typed(value, name.split(".")),
        )
        for name, value in settings.items()
    ]


def overridden(selections: Sequence[Selection], changes: Sequence[Change]) -> list[Selection]:
    """A problem that uses none of the changes stays the same object."""
    changes = sorted(changes, key=lambda change: change.turn)
    for change in changes:
        if sum(other.key == change.key for other in changes) > 1:
            raise UserError(f"{change.name} is given twice")
    unused: dict[str, list[UserError]] = {change.name: [] for change in changes}
    changed = []
    for selection in selections:
        edit = _Edit(selection, changes)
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

    def __init__(self, original: Selection, changes: Sequence[Change]) -> None:
        self.original = original
        self.applied: list[Change] = []
        self.reshaped: set[str] = set()
        self.data = json.loads(json.dumps(original.problem.typed))  # aliases share nothing now
        for key in _GROUPS:
            self.data[key] = self.data.get(key) or {}
        raws = dict(zip(original.problem.sections, self.data["sections"], strict=True))
        self.chosen = {str(n): raw for n, raw in raws.items() if original.includes(n)}
        claims = (claim for each in original.sections for claim in each.settings.claims.values())
        cites = (cite for claim in claims for each in claim.statements for cite in each.check.cites)
        # A section that a selected claim cites must change along with it.
        self.used = self.chosen | {str(c.section): raws[c.section] for c in cites if c.section}
        self.new = [
            change.key[1]
            for change in changes
            if change.key[0] == "networks" and change.key[1:2] not in ([], ["*"])
            if change.key[2:] in ([], ["hidden"]) and change.key[1] not in self.data["networks"]
        ]

    @property
    def networks(self) -> dict[str, dict[str, Any]]:
        """Those that the sections in use name."""
        named = {word for _, word in _leaves(self.used, skip=_PROSE)}
        return {name: own for name, own in self.data["networks"].items() if name in named}

    def apply(self, change: Change) -> None:
        while self.new and change.key[0] in _GROUPS:
            self._add_network(self.new.pop(0))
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
        changed = [self.used.get(c.key[1]) for c in self.applied if c.key[0] == "sections"]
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
        spared = {
            change.name: [n for n, own in self.networks.items() if self._spares(change, n, own)]
            for change in self.applied
        }
        return replace(self.original, problem=problem, left_out=left_out, spared=spared)

    def _spares(self, change: Change, name: str, own: dict[str, Any]) -> bool:
        """Whether a change to all networks has passed this one by."""
        setting = change.key[-1]
        if change.key[:-1] == ["training"]:
            return own.get(setting) is not None
        linear = setting in _SHAPE and name not in self.reshaped
        overruled = any(each.key == ["networks", name, setting] for each in self.applied)
        return change.key[:-1] == ["networks", "*"] and (linear or overruled)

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
            cause = unknown("network", name, self.networks)
            raise _Unused(phrase("{}: {}", change.name, cause))
        networks = {each: own for each, own in self.networks.items() if name in (each, "*")}
        if reshaping := bool(rest) and rest[0] in _SHAPE:  # a linear control stays one
            networks = {each: own for each, own in networks.items() if own.get("hidden")}
            self.reshaped.update(networks)
        if not networks:
            raise self._unused(change, None)
        for own in networks.values():
            if not rest:
                own.clear()
            own |= (
                {"hidden": _reshaped(own["hidden"], change), "label": None}
                if reshaping
                else settings
            )

    def _add_network(self, name: str) -> None:
        """It becomes a row of each selected section that lists networks."""
        lists = [raw.get("networks") for raw in self.chosen.values()]
        for listed in (each for each in lists if each and isinstance(each, list)):
            # Where there are several datasets, it takes that of its neighbours.
            neighbour = self.data["networks"].get(str(listed[0]), {})
            self.data["networks"].setdefault(name, {"dataset": neighbour.get("dataset")})
            listed += [] if name in listed else [name]

    def _require_dataset(self, name: str, change: Change) -> None:
        default = self.data["training"].get("dataset") or next(iter(self.data["datasets"]))
        trained_on = [own.get("dataset") or default for own in self.networks.values()]
        sections = {n: {**raw, "networks": None, "network": None} for n, raw in self.used.items()}
        if name not in trained_on and all(word != name for _, word in _leaves(sections, _PROSE)):
            raise self._unused(change, None)

    def _assign(self, change: Change) -> None:
        """A new last step is left for validation to judge."""
        *path, last = change.key
        parent: Any = {
            **dict.fromkeys(ProblemSettings.model_fields),
            **self.data,
            "sections": self.used,
        }
        for step in path or [last]:
            if not isinstance(parent, dict):
                break
            if step not in parent:
                known = [*parent, *(() if path else (*Training.model_fields, *_SHAPE))]
                hint = self._elsewhere(change.key) or suggestion(step, known)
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
        tree = {"datasets": datasets, "networks": self.networks, "sections": self.used}
        ends = (".".join(path) for path, _ in _leaves(tree) if path[-len(key) :] == key)
        found = list(dict.fromkeys(ends))
        return DID_YOU_MEAN.format(name=" or ".join(found[:8])) if found else None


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


def _reshaped(hidden: Any, change: Change) -> Any:
    """`width` sets every hidden layer's. `depth` drops the last layers, or repeats the last."""
    if not isinstance(hidden, list):
        return hidden  # for validation to refuse
    if change.key[-1] == "width":
        return [change.value] * len(hidden)
    typed = str(change.value)
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) <= MAX_DEPTH):
        raise UserError(f"{change.name}: expected 0 to {MAX_DEPTH} layers")
    return (hidden + hidden[-1:] * MAX_DEPTH)[: int(typed)]
