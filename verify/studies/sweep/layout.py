"""The rows and columns of a section's table, for the page, the CSV, the plot and the API."""

from dataclasses import dataclass

from verify.studies.shared.statistics import Spread
from verify.studies.sweep.grid import Grid, Setting
from verify.studies.sweep.tally import Tally
from verify.table import Cell, Column
from verify.text import Text


@dataclass(frozen=True)
class SweptRow:
    """One row of a section at one point of the grid."""

    tally: Tally
    name: str
    label: Text
    settings: dict[str, Setting | None]  # None where the row's network kept its own setting
    spreads: dict[str, Spread]  # by column

    def numbers(self, over_seeds: bool) -> dict[str, float | None]:
        """Each cell's mean and, over seeds, its deviation and how many runs gave a number."""
        numbers: dict[str, float | None] = {}
        for column, spread in self.spreads.items():
            if not spread.count:
                numbers[column] = None
            elif spread.low == spread.high:
                # This keeps a whole number whole, which the mean would not.
                numbers[column] = spread.low
            else:
                numbers[column] = spread.mean
            if over_seeds:
                numbers[f"{column}_sd"] = spread.deviation if spread.count > 1 else None
                numbers[f"{column}_runs"] = spread.count
        return numbers


@dataclass(frozen=True)
class Layout:
    tallies: list[Tally]
    corner: Text
    rows: list[SweptRow]  # a row's points follow each other, so that its curve reads downward
    columns: dict[str, Column]  # those that hold a figure somewhere

    @classmethod
    def of(cls, grid: Grid, tallies: list[Tally]) -> "Layout":
        # A varied setting can add rows and columns, or take them away.
        names: dict[str, Text] = {}
        columns: dict[str, Column] = {}
        filled: set[str] = set()
        for tally in tallies:
            names |= tally.shape.rows
            columns |= tally.shape.columns
            filled.update(cell.column for cell in tally.cells)

        rows = []
        for name in names:
            rows += [_swept_row(grid, tally, name) for tally in tallies if name in tally.shape.rows]
        columns = {name: column for name, column in columns.items() if name in filled}
        return cls(tallies, tallies[0].shape.corner, rows, columns)


def _swept_row(grid: Grid, tally: Tally, name: str) -> SweptRow:
    settings: dict[str, Setting | None] = {}
    for key, value in grid.settings(tally.point).items():
        settings[key] = None if name in tally.spared.get(key, ()) else value
    cells = [Cell(name, column) for column in tally.shape.columns]
    spreads = {cell.column: tally.cells[cell] for cell in cells if cell in tally.cells}
    return SweptRow(tally, name, tally.shape.rows[name], settings, spreads)
