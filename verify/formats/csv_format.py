"""CSV that a Korean Excel opens by a double click."""

import csv
import io
from collections.abc import Iterable, Mapping

from verify.text import Language, Text, printable

Record = Mapping[str, object]


def spreadsheet(records: Iterable[Record], language: Language) -> str:
    """One line for each record, under every key that any of them has."""

    def field(value: object) -> object:
        if not isinstance(value, Text | str):
            return value
        words = printable(Text.of(value)[language])
        return f"'{words}" if words.startswith(("=", "+", "-", "@")) else words  # never a formula

    lines = list(records)
    keys = list(dict.fromkeys(key for line in lines for key in line))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(field, keys))
    writer.writerows([field(line.get(key)) for key in keys] for line in lines)
    return "\ufeff" + text.getvalue()  # without the BOM, Excel reads CP949
