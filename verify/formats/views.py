"""The one set of formats. A study's result joins by registering the views that it has."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import singledispatch
from typing import Literal, NoReturn

from verify.errors import UserError
from verify.formats.blocks import Annotation, Block, Case
from verify.formats.csv_format import Record, spreadsheet
from verify.formats.json_format import Json, dumps
from verify.formats.markdown import markdown
from verify.formats.plain import PIPE, Screen, block_lines, plain_text
from verify.table import Table
from verify.text import Language

Format = Literal["text", "markdown", "json", "junit", "csv"]
Detail = Literal["quiet", "normal", "verbose"]


@singledispatch
def page(result: object, detail: Detail) -> Iterable[Block]:
    """For text and Markdown."""
    _lacks(result, "text")


@singledispatch
def data(result: object) -> Json:
    _lacks(result, "JSON")


@singledispatch
def cases(result: object) -> Iterable[Case]:
    _lacks(result, "JUnit")


@singledispatch
def records(result: object) -> Iterable[Record]:
    _lacks(result, "CSV")


@singledispatch
def annotations(result: object) -> Iterable[list[Annotation]]:
    """For GitHub Actions, in groups that each deserve to be seen."""
    return ()


def _lacks(result: object, form: str) -> NoReturn:
    raise UserError(f"a {type(result).__name__} cannot be written as {form}")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Shown:
    """A result that prints as its command's page, and shows as HTML in a notebook."""

    language: Language = "ko"

    def render(
        self, format: Format = "text", detail: Detail = "normal", screen: Screen = PIPE
    ) -> str:
        """What the command line prints under `--format`, and `--quiet` or `--verbose`."""
        match format:
            case "text":
                return plain_text(page(self, detail), self.language, screen)
            case "markdown":
                return markdown(page(self, detail), self.language)
            case "json":
                return dumps(data(self), self.language)
            case "csv":
                return spreadsheet(records(self), self.language)
            case "junit":
                from verify.formats.junit import junit  # XML is slow to import

                return junit(cases(self), self.language)
        _lacks(self, format)

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_html_(self) -> str:
        def shown(block: Block) -> str:
            if isinstance(block, Table):
                return replace(block, language=self.language)._repr_html_()
            words = html.escape("\n".join(block_lines(block, self.language)))
            return f'<div style="white-space: pre-wrap">{words}</div>'

        return "".join(map(shown, page(self, "normal")))
