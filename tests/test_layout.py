"""Any labels line up, and any table fits a terminal with its numbers whole."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from verify.formats.blocks import Entry, Tag
from verify.formats.plain import Screen, plain_text
from verify.table import COUNT, Column, Table
from verify.text import Text

LETTERS = [*"ab -_|[#>한글뗀漢é✓", unicodedata.normalize("NFD", "한"), "  ", "\t", "\n", "\u3000"]
LABELS = st.lists(st.sampled_from(LETTERS), max_size=6).map("".join).map(Text.of)


@st.composite
def tables(draw):
    rows = {
        f"r{i}": label for i, label in enumerate(draw(st.lists(LABELS, min_size=1, max_size=5)))
    }
    labels = draw(st.lists(LABELS, min_size=1, max_size=8))
    columns = {f"c{j}": Column(label, COUNT) for j, label in enumerate(labels)}
    cells = {row: {name: draw(st.integers(-99, 10**6)) for name in columns} for row in rows}
    return Table(draw(LABELS), columns, rows, cells)


@given(tables())
def test_columns_end_at_the_same_terminal_cell(table):
    def ends(line):
        return [wcswidth(line[: cell.end()]) for cell in re.finditer(r"\S+( \S+)*", line)][1:]

    first, *others = (ends(line) for line in plain_text([table], "ko").splitlines())
    assert len(first) == len(table.columns)
    assert others == [first] * (len(table.rows) + 1)


@given(tables(), st.integers(40, 80))
def test_a_terminal_gets_every_number_whole_and_in_its_width(table, width):
    text = plain_text([table], "ko", Screen(width))
    assert max(map(wcswidth, text.splitlines())) <= width
    numbers = [str(value) for cells in table.cells.values() for value in cells.values()]
    assert sorted(re.findall(r"-?\d+", text)) == sorted(numbers)


def test_prose_wraps_between_words_and_starts_no_command():
    entry = Entry(Tag(Text.of("t"), "good"), Text.of("가나다 0.123456 ::x " * 20))
    text = plain_text([entry], "ko", Screen(40))
    assert text.split() == plain_text([entry], "ko").split()
    assert len(text.splitlines()) > 5
    assert not any(line.strip().startswith("::") for line in text.splitlines())


@pytest.mark.parametrize(
    ("value", "shown"), [(-0.0, "0.000000"), (-1e-9, "-1.00e-09"), (6e-7, "0.000001")]
)
def test_only_zero_prints_as_zero(value, shown):
    assert Column(Text.of("")).show(value).ko == shown


def test_a_combining_mark_takes_no_room():
    def laid_out(label):
        rows = {"a": Text.of(label), "b": Text.of("xyz")}
        cells = {"a": {"n": 1}, "b": {"n": 2}}
        return plain_text(
            [Table(Text.of(""), {"n": Column(Text.of("n"), COUNT)}, rows, cells)], "ko"
        )

    assert laid_out("x\u0302").replace("\u0302", "") == laid_out("x")


def test_a_number_wider_than_the_terminal_stays_whole():
    columns = {"n": Column(Text.of("n"), COUNT)}
    table = Table(Text.of(""), columns, {"a": Text.of("a")}, {"a": {"n": 10**50}})
    assert str(10**50) in plain_text([table], "ko", Screen(40)).split()
