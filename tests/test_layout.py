"""Any labels line up, and any changed cell is found and named."""

import re
import unicodedata

from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from verify.checks.diff import Line, differences
from verify.formats.plain import plain_text
from verify.table import COUNT, Cell, Column, Table
from verify.text import Text

LETTERS = [*"ab -_|[#>한글뗀漢é✓", unicodedata.normalize("NFD", "한"), "  ", "\t", "\n", "\u3000"]
LABELS = st.lists(st.sampled_from(LETTERS), max_size=6).map("".join).map(Text.of)


@st.composite
def tables(draw):
    rows = {
        f"r{i}": label for i, label in enumerate(draw(st.lists(LABELS, min_size=1, max_size=5)))
    }
    labels = draw(st.lists(LABELS, min_size=1, max_size=4))
    columns = {f"c{j}": Column(label, COUNT) for j, label in enumerate(labels)}
    cells = {row: {name: draw(st.integers(-99, 10**6)) for name in columns} for row in rows}
    return Table(draw(LABELS), columns, rows, cells)


def lines_of(table):
    return [Line(*each) for each in enumerate(plain_text([table], "ko").splitlines(), 1)]


@given(tables())
def test_columns_end_at_the_same_terminal_cell(table):
    def ends(line):
        return [wcswidth(line[: cell.end()]) for cell in re.finditer(r"\S+( \S+)*", line)][1:]

    first, *others = (ends(line.text) for line in lines_of(table))
    assert len(first) == len(table.columns)
    assert others == [first] * (len(table.rows) + 1)


@given(tables(), st.data())
def test_one_changed_cell_is_the_one_difference(table, data):
    stored = lines_of(table)
    cell = Cell(*(data.draw(st.sampled_from(list(names))) for names in (table.rows, table.columns)))
    was = table[cell]
    table.cells[cell.row][cell.column] = now = was + data.draw(st.integers(1, 10**9))
    (found,) = differences(stored, lines_of(table), table)
    assert (found.cell, found.expected.ko, found.actual.ko) == (cell, str(was), str(now))
    assert (found.row, found.column) == (table.rows[cell.row], table.columns[cell.column].label)
    assert found.line == 3 + list(table.rows).index(cell.row)


def test_zero_has_no_sign():
    assert Column(Text.of("")).show(-1e-9).ko == "0.000000"
