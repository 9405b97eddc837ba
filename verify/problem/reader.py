"""Reads YAML into lists, mappings and strings that remember their lines.

Every scalar stays as it was typed, and the settings decide what it is. So `no` and `3.10` can be
labels, `1e-4` is a number, and a published `0.848750` keeps its last zero.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from verify.errors import UserError
from verify.files import decoded, line_of
from verify.problem import words as say
from verify.text import Text, composed, phrase

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 100_000  # with every alias written out

Key = Sequence[str | int]  # the steps to a value, such as ("sections", 0, "title")

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_NULL = ("", "~", "null", "Null", "NULL")
_LABELS = ("lecture", "title", "note", "label", "says", "where", "why", "ko", "en")
_CURLY = ("\u201c", "\u201d"), ("\u2018", "\u2019")
# Control codes, and the odd spaces that Korean keyboards and web pages leave in an indent.
_ODD = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]|^[ \t]*(?:- *)?(?:\w+: *)?[\u3000\xa0]"
)


class Fault(Exception):
    def __init__(self, line: int, cause: Text | str) -> None:
        super().__init__(str(cause))
        self.line = line
        self.cause = Text.of(cause)


class _DictWithLines(dict[str, Any]):
    lines: dict[str, int]


class _ListWithLines(list[Any]):
    lines: dict[int, int]


class Parsed(NamedTuple):
    data: Any
    faults: list[Fault]  # with no data, they stopped the reading
    lines: list[str]


def parse(content: bytes) -> Parsed:
    """Reads `b"hidden: [8, 8]"` as `{"hidden": ["8", "8"]}`."""
    if len(content) > MAX_BYTES:
        cause = f"the file is larger than the limit of {MAX_BYTES:,} bytes"
        return Parsed(None, [Fault(1, cause)], [])
    try:
        text = decoded(content)
    except UnicodeDecodeError as error:
        return Parsed(None, [Fault(line_of(error), say.NOT_UTF8)], [])
    # These are the line breaks that YAML counts.
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    lines = [line if line.strip() else "" for line in lines]
    odd_lines = [number for number, line in enumerate(lines, 1) if _ODD.search(line)]
    if odd_lines:
        return Parsed(None, [Fault(number, say.ODD_CHARACTER) for number in odd_lines], lines)
    builder = _Builder(lines)
    try:
        return Parsed(builder.document(), builder.faults, lines)
    except Fault as fault:
        fatal = fault
    except yaml.MarkedYAMLError as error:
        fatal = _syntax_fault(error, lines)
    return Parsed(None, [*builder.faults, fatal], lines)


def read_value(typed: str, name: str) -> Any:
    """Reads one value from the command line, such as the `[8, 8]` of `hidden=[8, 8]`."""
    if typed.strip() in _NULL:
        return None
    value, faults, _ = parse(typed.encode(errors="replace"))
    if faults:
        raise UserError(phrase("{}={}: {}", name, typed, faults[0].cause))
    return value


def as_typed(value: Any, key: Key = ()) -> Any:
    """Python's values as if they had been read from a file."""
    if len(key) > MAX_DEPTH:
        raise UserError(f"nested deeper than the limit of {MAX_DEPTH}")
    if isinstance(value, Mapping):
        return {
            composed(str(name)): as_typed(item, (*key, str(name))) for name, item in value.items()
        }
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [as_typed(item, (*key, i)) for i, item in enumerate(value)]
    if isinstance(value, float) and "published" in key[-3:]:
        cause = "write it as a string, because a float forgets how many digits were printed"
        raise UserError(f"published.{key[-2]}.{key[-1]}: {cause}")
    return None if value is None else composed(str(value))


def locate(data: Any, key: Key) -> tuple[int, list[str | int]]:
    """The line nearest to `key`, and the steps of `key` that the file has."""
    line = 1
    taken = []
    for step in key:
        if not _has_step(data, step):
            continue
        # Data that came from Python or from an override has no lines.
        line = getattr(data, "lines", {}).get(step, line)
        data = data[step]
        taken.append(step)
    return line, taken


def _has_step(data: Any, step: str | int) -> bool:
    if isinstance(data, dict):
        return step in data
    if isinstance(data, list):
        return step in range(len(data))
    return False


def _syntax_fault(error: yaml.MarkedYAMLError, lines: list[str]) -> Fault:
    """YAML notices a missing colon a line or more too late, but knows where the key began."""
    late = error.context == "while scanning a simple key"
    mark = error.context_mark if late else error.problem_mark
    line = mark.line if mark else 0
    typed = lines[line] if line < len(lines) else ""
    cause = say.NOT_YAML.format(problem=error.problem)
    if re.match(r" *\t", typed):
        cause += say.USE_SPACES
    elif re.match(r"[ -]*\w+: +(\[.*\] *[^\s#]|[^\s'\"{[].*: )", typed):
        cause += say.QUOTE_COLON
    elif late and ":" in typed:
        cause += say.SPACE_AFTER_COLON
    elif error.context_mark and error.context_mark.line != line:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    return Fault(line + 1, cause)


class _Builder:
    """Builds from the parser's events, so the limits apply before anything large exists."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.events: Iterator[Any] = yaml.parse("\n".join(lines), _LOADER)
        self.faults: list[Fault] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def document(self) -> Any:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            raise Fault(1, "the file is empty")
        data = self._value(next(self.events), 0)
        for more in self.events:  # a closing --- starts a document with nothing in it
            if isinstance(more, yaml.NodeEvent) and getattr(more, "value", True):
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

    def _items(self, depth: int) -> Iterator[tuple[Any, Any]]:
        """Each value up to the end of the open list or mapping, with the event that began it."""
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self._value(event, depth), event

    def _listing(self, depth: int) -> _ListWithLines:
        items = list(self._items(depth))
        listing = _ListWithLines(value for value, _ in items)
        listing.lines = {i: _line(event) for i, (_, event) in enumerate(items)}
        return listing

    def _mapping(self, depth: int) -> _DictWithLines:
        mapping = _DictWithLines()
        mapping.lines = {}
        items = self._items(depth)
        # Keys and values come in turns, so each round takes two items.
        for key, key_event in items:
            value, value_event = next(items)
            line = _line(key_event)
            _require_plain_key(key, line)
            if _is_unquoted(value_event):
                if key in _LABELS and self._cut_short(value_event):
                    self.faults.append(Fault(line, say.CUT_AT_HASH))
                if value in _NULL:
                    value = None
            if key in mapping:
                self.faults.append(Fault(line, say.TWICE.format(key=key, line=mapping.lines[key])))
            mapping[key] = value
            mapping.lines[key] = line
        _merge_defaults(mapping)
        return mapping

    def _cut_short(self, event: Any) -> bool:
        """Whether the comment after a label is the rest of it: `task #1`, or in curly quotes."""
        line = self.lines[min(event.end_mark.line, len(self.lines) - 1)]
        rest = line[event.end_mark.column :]
        if re.match(r" #\d", rest):
            return True
        for opening, closing in _CURLY:
            unclosed = event.value.count(opening) > event.value.count(closing)
            if unclosed and re.match(f" +#.*{closing}", rest):
                return True
        return False

    def _grow(self, size: int, event: Any) -> None:
        self.size += size
        if self.size > MAX_VALUES:
            cause = f"more than the limit of {MAX_VALUES:,} values, counting what aliases repeat"
            raise Fault(_line(event), cause)


def _require_plain_key(key: Any, line: int) -> None:
    if not isinstance(key, str):
        raise Fault(line, "a key must be plain text")
    if re.search("[\u3000\xa0]", key):
        raise Fault(line, say.ODD_CHARACTER)


def _is_unquoted(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style


def _merge_defaults(mapping: _DictWithLines) -> None:
    """Replaces `<<: *net` or `<<: [*net, *slow]` with their keys, where the mapping lacks them."""
    merged = mapping.pop("<<", [])
    if not isinstance(merged, list):
        merged = [merged]
    for defaults in merged:
        if not isinstance(defaults, _DictWithLines):
            raise Fault(mapping.lines["<<"], "<< takes a mapping or a list of mappings")
        for key, value in defaults.items():
            mapping.setdefault(key, value)
            mapping.lines.setdefault(key, defaults.lines[key])


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
