"""A diff as lines of fixed width, with carets under what changed."""

from collections.abc import Iterator, Sequence

from verify.formats.blocks import ChangedLine
from verify.text import display_width, printable

_CUT = "..."


def diff_lines(diff: Sequence[ChangedLine], room: int) -> Iterator[str]:
    """A long line is cut around its first change, since folding would break its carets."""
    room -= len("- ")
    start = 0
    for line in diff:
        # Both lines of a pair start at the same place, so that they can be read against each other.
        if line.sign == "-" or line.marked:
            start = _window_start(line, room)
        if len(line.text) <= start:
            start = 0
        text, carets = _window(line, start, room)
        yield f"{line.sign} {text}".rstrip()
        if "^" in carets:
            yield f"  {carets}".rstrip()


def _window_start(line: ChangedLine, room: int) -> int:
    if not line.marked or display_width(line.text[: line.marked[0].stop]) <= room - len(_CUT):
        return 0
    start = max(0, line.marked[0].start - room // 4)
    return line.text.rfind(" ", max(0, start - 10), start) + 1 or start


def _window(line: ChangedLine, start: int, room: int) -> tuple[str, str]:
    text = _CUT if start else ""
    carets = " " * len(text)
    for position in range(start, len(line.text)):
        letter = line.text[position]
        shown = printable(letter) or letter
        is_last = position == len(line.text) - 1
        if len(carets) + display_width(shown) > (room if is_last else room - len(_CUT)):
            text += _CUT
            break
        text += shown
        is_marked = line.sign == "+" and any(position in span for span in line.marked)
        carets += ("^" if is_marked else " ") * display_width(shown)
    return printable(text), carets
