"""Decides, from the plain run, which spans of a document are output and what each one shows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from verify.studies.rerun.judging.expectation import Expectation
from verify.studies.rerun.judging.facts import facts_by_cell
from verify.studies.rerun.judging.rows import Dialect, OutputRow, rows_of
from verify.studies.rerun.judging.spans import SpansOfCell
from verify.studies.rerun.reading.document import CodeCell, Document, NotChecked
from verify.studies.rerun.reading.notebook import html_of
from verify.studies.rerun.running.execution import Execution

_TABLE_SIZE = re.compile(r"\[\d+ rows x \d+ columns\]")


class Matching:
    def __init__(self, document: Document, plain: Execution) -> None:
        self.expectations: list[Expectation] = []
        self.vacancies: list[Expectation] = []  # of cells that print, and show nothing
        self.not_checked = list(document.not_checked)
        self.unstored_rows = 0
        self.tables_agree = False  # some table was compared apart from its layout
        self._plain = plain

        facts = facts_by_cell(document.cells)
        for number, cell in enumerate(document.cells):
            if number >= len(plain.cells):
                self.not_checked.append(NotChecked(cell.line, "unreached"))
            elif number in plain.installs:
                self._match_installing(number, cell, Dialect(facts[number]))
            elif not cell.ignored:
                self._match_cell(number, cell, Dialect(facts[number]))

    def _match_installing(self, number: int, cell: CodeCell, dialect: Dialect) -> None:
        """The output is still compared, unless it holds what pip once said."""
        self.not_checked.append(NotChecked(cell.line, "install"))
        texts = [line.text for span in cell.stored for line in span.lines]
        if not any(
            re.match("Requirement already|Collecting |Successfully ", text) for text in texts
        ):
            self._match_cell(number, cell, dialect)

    def _match_cell(self, number: int, cell: CodeCell, dialect: Dialect) -> None:
        if cell.stored and cell.stored[0].form == "notebook":
            matched = list(
                self._of_notebook(
                    Expectation(cell.stored[0], dialect._replace(pretty=True), number)
                )
            )
        else:
            spans = SpansOfCell(number, cell, dialect, self._plain)
            matched = spans.matched
            self.not_checked += spans.not_checked
        self.expectations += matched

        if cell.vacancy and all(expectation.lines for expectation in matched):
            everything = Expectation(cell.vacancy, dialect, number)
            shown = sum(len(self._printed(expectation)) for expectation in matched)
            self.unstored_rows += max(0, len(self._printed(everything)) - shown)
            if not matched:
                self._add_vacancy(everything, cell)

    def _add_vacancy(self, everything: Expectation, cell: CodeCell) -> None:
        if self._printed(everything):
            self.not_checked.append(NotChecked(cell.line, "unstored"))
            self.vacancies.append(everything)
        elif everything.stored.form == "notebook" and everything.outputs_in(self._plain):
            # A picture has no words, but belongs in a notebook that is being filled.
            self.vacancies.append(everything)

    def _of_notebook(self, text: Expectation) -> Iterator[Expectation]:
        """An output may have two forms. Libraries change the layout of each from time to time."""
        if self._is_same_table(text):
            self.not_checked.append(NotChecked(text.stored.first, "layout"))
            self.tables_agree = True
        else:
            yield text
        if lines := html_of(text.stored.saved["outputs"]):
            html = replace(text, stored=replace(text.stored, lines=lines), html=True)
            if _words(rows_of(lines, html.dialect)) == _words(self._printed(html)):
                yield html
            else:
                self.not_checked.append(NotChecked(lines[0].number, "html"))

    def _is_same_table(self, text: Expectation) -> bool:
        """Whether a table was stored with other line breaks, or with columns left out."""
        outputs = text.outputs_in(self._plain) or []
        if not any("<table" in output.get("data", {}).get("text/html", "") for output in outputs):
            return False
        stored, printed = rows_of(text.stored.lines, text.dialect), self._printed(text)
        stored_text = " ".join(row.text for row in stored)
        if _words(stored) == _words(printed) or not re.search(r"\.\.\.|\\", stored_text):
            return False
        entries = set(_TABLE_SIZE.sub("", stored_text).split()) - {"...", "\\"}
        return entries <= {entry for row in printed for entry in row.text.split()}

    def _printed(self, expectation: Expectation) -> list[OutputRow]:
        return expectation.rows_in(self._plain) or []


def _words(rows: list[OutputRow]) -> list[str]:
    return [row.words for row in rows]
