"""The range of a figure over its twins, in words."""

from verify.figures import Figure
from verify.studies.shared.words import RANGE
from verify.table import Column
from verify.text import Text


def figure_range(figure: Figure, column: Column) -> Text:
    low, high = figure.range or (None, None)
    return RANGE.format(low=column.show(low), high=column.show(high), runs=len(figure.runs))
