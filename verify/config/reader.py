"""Reads YAML into lists, mappings and strings that remember their lines.

Every scalar stays as it was typed, and the settings decide what it is. So `no` and `3.10` can be
labels, `1e-4` is a number, and a published `0.848750` keeps its last zero.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

from verify.text import composed

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 100_000  # with every alias written out

Key = Sequence[str | int]

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
# Korean keyboards and pasted web pages leave these where YAML needs plain spaces.
_ODD_SPACE = re.compile(rb"^[ \t]*(?:- *)?(?:\w+: *)?(\xe3\x80\x80|\xc2\xa0)")


class Fault(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Mapping(dict[str, Any]):
    lines: dict[str, int]


class Listing(list[Any]):
    lines: dict[int, int]


class Parsed(NamedTuple):
    data: Any
    faults: list[Fault]  # with no data, they stopped the reading


def parse(content: bytes) -> Parsed:
    if len(content) > MAX_BYTES:
        return Parsed(None, [Fault(1, f"the file is larger than the limit of {MAX_BYTES:,} bytes")])
    if odd := list(_odd_spaces(content)):
        return Parsed(None, odd)
    builder = _Builder(yaml.parse(content, _LOADER))
    try:
        return Parsed(builder.document(), builder.faults)
    except Fault as fault:
        fatal = fault
    except yaml.reader.ReaderError as error:
        cause = f"not plain UTF-8 text ({error.reason}); save the file as UTF-8"
        fatal = Fault(content.count(b"\n", 0, error.position) + 1, cause)
    except yaml.MarkedYAMLError as error:
        fatal = _syntax_fault(error, content)
    return Parsed(None, [*builder.faults, fatal])


def locate(data: Any, key: Key) -> tuple[int, list[str | int]]:
    """The line nearest to `key`, and the steps of `key` that the file has."""
    line, found = 1, []
    for step in key:
        steps = (
            data if isinstance(data, dict) else range(len(data) if isinstance(data, list) else 0)
        )
        if step in steps:
            line, data = getattr(data, "lines", {}).get(step, line), data[step]
            found.append(step)
    return line, found


def _odd_spaces(content: bytes) -> Iterator[Fault]:
    for number, line in enumerate(content.splitlines(), 1):
        if odd := _ODD_SPACE.match(line):
            yield _odd_space(number, odd[1].decode())


def _odd_space(line: int, space: str) -> Fault:
    return Fault(line, f"a wide or no-break space (U+{ord(space):04X}); YAML needs plain ones here")


def _syntax_fault(error: yaml.MarkedYAMLError, content: bytes) -> Fault:
    line = error.problem_mark.line if error.problem_mark else 0
    typed = b"".join(content.splitlines()[line : line + 1])
    cause = f"not valid YAML: {error.problem}"
    if re.match(rb" *\t", typed):
        cause += "; indent with spaces, not tabs"
    elif re.match(rb"[ -]*\w+: +(\[.*\] *[^\s#]|[^\s'\"{[].*: )", typed):
        cause += "; quote text that has a colon or starts with ["
    elif error.context and error.context_mark:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    return Fault(line + 1, cause)


class _Builder:
    """Builds from the parser's events, so the limits apply before anything large exists."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.faults: list[Fault] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def document(self) -> Any:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            raise Fault(1, "the file is empty")
        data = self._value(next(self.events), 0)
        next(self.events)
        if not isinstance(more := next(self.events), yaml.StreamEndEvent):
            raise Fault(_line(more), "a second YAML document; a file holds one problem")
        return data

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise Fault(_line(event), f"nested deeper than the limit of {MAX_DEPTH}")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Fault(_line(event), f"no anchor &{event.anchor} is complete above this line")
            value, size = self.anchors[event.anchor]
            self._grow(size, event)
            return value
        if event.tag:
            raise Fault(_line(event), "YAML tags are not used here; quote text that starts with !")
        before = self.size
        if isinstance(event, yaml.ScalarEvent):
            self._grow(1 + len(event.value) // 100, event)
            value = composed(event.value)
        else:
            self._grow(1, event)
            build = self._mapping if isinstance(event, yaml.MappingStartEvent) else self._listing
            value = build(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def _items(self, depth: int) -> Iterator[tuple[Any, int]]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self._value(event, depth), _line(event)

    def _listing(self, depth: int) -> Listing:
        items = list(self._items(depth))
        listing = Listing(value for value, _ in items)
        listing.lines = {i: line for i, (_, line) in enumerate(items)}
        return listing

    def _mapping(self, depth: int) -> Mapping:
        mapping, items = Mapping(), self._items(depth)
        mapping.lines = {}
        for (key, line), (value, _) in zip(items, items, strict=True):
            if not isinstance(key, str):
                raise Fault(line, "a key must be plain text")
            if odd := re.search("[\u3000\xa0]", key):
                raise _odd_space(line, odd[0])
            if key in mapping:
                twice = f"'{key}' is given twice, here and on line {mapping.lines[key]}"
                self.faults.append(Fault(line, twice))
            mapping[key], mapping.lines[key] = value, line
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, Mapping):
                raise Fault(mapping.lines["<<"], "<< takes a mapping or a list of mappings")
            for key, value in defaults.items():
                mapping.setdefault(key, value)
                mapping.lines.setdefault(key, defaults.lines[key])
        return mapping

    def _grow(self, size: int, event: Any) -> None:
        self.size += size
        if self.size > MAX_VALUES:
            cause = f"more than the limit of {MAX_VALUES:,} values, counting what aliases repeat"
            raise Fault(_line(event), cause)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
