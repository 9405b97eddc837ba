"""Decides, from the plain run, which spans of a document are output and what each one shows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from verify.studies.rerun.judging.expectation import Expectation
from verify.studies.rerun.judging.facts import facts_by_cell
from verify.studies.rerun.judging.resemblance import fit, resembles
from verify.studies.rerun.judging.rows import Dialect, OutputRow, rows_of
from verify.studies.rerun.judging.typed import output_part
from verify.studies.rerun.reading.document import CodeCell, Document, NotChecked, Stored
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
        matched: list[Expectation] = []
        for span in cell.stored:
            if span.form == "notebook":
                matched += self._of_notebook(Expectation(span, dialect, number))
            elif expectation := self._of_span(self._readings(span, dialect, number, cell, matched)):
                matched.append(expectation)
        self.expectations += matched

        everything = Expectation(cell.vacancy or Stored([], cell.line), dialect, number)
        if not any(expectation.lines is None for expectation in matched) and cell.vacancy:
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

    def _readings(
        self,
        span: Stored,
        dialect: Dialect,
        number: int,
        cell: CodeCell,
        earlier: list[Expectation],
    ) -> list[Expectation]:
        """What a span may be the output of, the likeliest first."""
        whole_cell = Expectation(span, dialect, number)
        if span.statement is None:
            return [whole_cell, replace(whole_cell, values_at=max(cell.values_at, default=None))]
        if span.closing and not earlier:
            return [whole_cell]

        typed = dialect._replace(typed=span.form != "block")
        statement = Expectation(span, typed, number, span.statement, span.statement[-1])
        readings = [replace(statement, values_at=None), statement]
        if span.form != "beside":
            start = earlier[-1].stored.first + 1 if earlier else cell.line
            readings.append(
                replace(statement, lines=range(start, span.statement.stop), values_at=None)
            )
        if span.closing:
            readings.append(whole_cell)
        return readings

    def _of_span(self, readings: list[Expectation]) -> Expectation | None:
        span = readings[0].stored
        printing = [reading for reading in readings if self._printed(reading)]
        if span.counts == "always":
            return max(printing or readings, key=self._fit)
        if not printing:
            if span.closing or span.statement is None:
                self._list(span, kept=None)
            return None

        candidates = [self._trimmed(reading) for reading in printing]
        best = max(filter(None, candidates), key=self._fit, default=None)
        # A caption vouches for a span only if the span's own statement printed something.
        vouched = span.closing or span.statement is None or printing[0].lines == span.statement
        if best is None and span.counts == "if printed" and vouched:
            best = max(printing, key=self._fit)
        self._list(span, best.stored if best else None)
        return best

    def _trimmed(self, reading: Expectation) -> Expectation | None:
        """The reading with only the part of its span that looks like output, if any does."""
        span = reading.stored
        printed = self._printed(reading)
        if span.form == "block":
            return reading if resembles(rows_of(span.lines, reading.dialect), printed) else None
        part = output_part(span, printed, reading.dialect)
        return replace(reading, stored=part) if part else None

    def _list(self, span: Stored, kept: Stored | None) -> None:
        """Lists what was not taken for output. A remark on a statement counts if it has a digit."""
        if span.form == "block" and span.statement is None:
            if kept is None:
                self.not_checked.append(NotChecked(span.first, "block"))
            return
        taken = {line.number for line in kept.lines} if kept else set()
        for line in span.lines:
            doubtful = span.closing or (kept is None and re.search(r"\d", line.text))
            if doubtful and line.number not in taken and line.text.strip():
                self.not_checked.append(NotChecked(line.number, "comment"))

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

    def _fit(self, reading: Expectation) -> float:
        return fit(rows_of(reading.stored.lines, reading.dialect), self._printed(reading))


def _words(rows: list[OutputRow]) -> list[str]:
    return [row.words for row in rows]
