"""Prints docs/kinds.md from the registered kinds: `python docs/kinds.py > docs/kinds.md`."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import yaml
from pydantic import BaseModel

from verify.engine.dataset import Dataset
from verify.engine.registry import DATASETS, KINDS

CONFIGS = Path(__file__).resolve().parent.parent / "configs"
INTRODUCTION = """\
# Kinds of experiment and dataset

<!-- Generated from verify/kinds/ by `python docs/kinds.py > docs/kinds.md`. -->

A section's `kind` decides its own keys, its rows and its columns. A check names a cell as \
`row.column`. The keys that all sections and datasets share are in the \
[config reference](config.md).

A key with no default is required. `cases.NAME.rate` is the key `rate` of each entry under \
`cases`. An entry's name is the name of its row or column, and an entry with keys may also have \
a `label`. `network` and `networks` take names from the problem's `networks`. A section shows \
every column unless its kind says otherwise; `columns` chooses and orders them."""


def built_in(registry: Any) -> dict[str, Any]:
    found = {name: registry.get(name) for name in registry.names()}
    return {name: c for name, c in found.items() if c.__module__.startswith("verify.kinds.")}


def explained(kind: Any) -> tuple[str, dict[str, str]]:
    """A docstring's prose, and what it says of each column."""
    prose, _, columns = inspect.cleandoc(kind.__doc__).partition("\n\nColumns:\n")
    entries = re.findall(r"^    (\S.*?): (.*(?:\n {8}.*)*)", columns, re.MULTILINE)
    meanings = {name: " ".join(meaning.split()) for name, meaning in entries}
    return re.sub(r"(?<!\n)\n(?!\n)", " ", prose), meanings


def inside(annotation: Any) -> Iterator[Any]:
    yield annotation
    for part in get_args(annotation):
        yield from inside(part)


def keys(model: Any, shared: Iterable[str], prefix: str = "") -> Iterator[list[str]]:
    for name, field in model.model_fields.items():
        if name in shared:
            continue
        types = list(inside(field.annotation))
        words = [f"`{w}`" for each in types if get_origin(each) is Literal for w in get_args(each)]
        choice = f"{'A number, or' if int in types else 'One of'} {', '.join(words)}." * bool(words)
        default = "" if field.is_required() else f"`{as_typed(field.default)}`"
        yield [f"`{prefix}{name}`", default, f"{field.description or ''} {choice}".strip()]
        path = f"{prefix}{name}.NAME." if get_origin(field.annotation) is dict else f"{name}."
        for each in types:
            if not get_origin(each) and inspect.isclass(each) and issubclass(each, BaseModel):
                yield from keys(each, ["label"], path)


def as_typed(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return f"{value:g}" if isinstance(value, float) else str(value)


def table(headings: list[str], lines: Iterable[list[str]]) -> str:
    rows = [f"| {' | '.join(line)} |" for line in (headings, *lines)]
    return "\n".join([rows[0], "|---" * len(headings) + "|", *rows[1:]])


def examples() -> dict[str, tuple[str, dict[str, Any]]]:
    """For each kind, the first bundled section of it: the lecture's own, where there is one."""
    found: dict[str, tuple[str, dict[str, Any]]] = {}
    for path in sorted(CONFIGS.glob("*.yaml"), key=lambda p: ("problem" not in p.name, p.name)):
        for section in yaml.load(path.read_text("utf-8"), yaml.SafeLoader)["sections"]:
            target = f"{path.stem.removeprefix('problem')}.{section['number']}"
            found.setdefault(section["kind"], (target, section))
    return found


def describe(name: str, kind: Any, target: str, section: dict[str, Any]) -> Iterator[str]:
    prose, meanings = explained(kind)
    # Some labels follow the settings, so they are taken from the example.
    example = kind(**{key: value for key, value in section.items() if key in kind.model_fields})
    offered = example.headings()[1]
    yield f"### {name}\n\n{prose}\n\nExample: `verify239 run {target}`"
    yield table(["Key", "Default", "Meaning"], keys(kind, ["columns"]))
    yield table(
        ["Column", "Label", "Korean label", "Meaning"],
        (
            [f"`{c}`", offered[c].label.en, offered[c].label.ko, meaning]
            if c in offered
            else [c, "as given", "as given", meaning]
            for c, meaning in meanings.items()
        ),
    )
    if shown := kind.model_fields["columns"].default:
        yield f"Shown by default: {', '.join(f'`{column}`' for column in shown)}."


def page() -> str:
    kinds, bundled = built_in(KINDS), examples()
    parts = [INTRODUCTION, "## Experiments", ", ".join(f"[{name}](#{name})" for name in kinds)]
    for name, kind in kinds.items():
        parts += describe(name, kind, *bundled[name])
    parts.append("## Datasets")
    for name, dataset in built_in(DATASETS).items():
        own = list(keys(dataset, Dataset.model_fields))
        parts += [f"### {name}", explained(dataset)[0]]
        parts.append(table(["Key", "Default", "Meaning"], own) if own else "It has no own keys.")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
