"""Fills the template, and saves the pictures."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2

from verify.engine.workers import Workers
from verify.files import write_atomically
from verify.formats.blocks import Entry
from verify.output.audit_page import STANDINGS, figure_sentence
from verify.output.changes import describe
from verify.output.report.anchors import Anchors
from verify.output.report.findings import Findings
from verify.output.report.gallery import Exhibit, gallery
from verify.output.report.tables import sheet
from verify.output.run_page import warnings
from verify.output.summary import MOVED, ORPHAN, STATUSES, summary
from verify.problem.expendable import require_expendable
from verify.problem.models import Section
from verify.results.transcript import row_name, section_notes
from verify.sentences import audit as audit_words
from verify.sentences import report as words
from verify.studies.audit import Audit
from verify.studies.run import Run
from verify.text import Language, Text, joined, phrase, printable


def write_report(
    run: Run,
    audit: Audit,
    page: Path,
    figures: Path | None,
    seeds: int | None,
    workers: Workers,
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Verdicts, marks and ranges are the audit's. The run only says what differs.

    `settings` are the overrides that the run tried, for the page to name.
    """
    anchors = Anchors(result.section for result in audit.results)
    pictures = gallery(audit.results, seeds, run.language, bool(figures), workers)
    files = dict(_figure_files(figures, pictures, anchors)) if figures else {}
    sources = [selection.source for selection in audit.selections]
    inputs = [path for each in sources for path in (each.config, each.golden) if path]
    for path in files:
        require_expendable(path, [page, *inputs])

    html = _template(run.language, anchors).render(
        run=run,
        audit=audit,
        title=_title(audit),
        settings=[phrase("{}={}", *each) for each in (settings or {}).items()],
        statuses=_statuses(run),
        warnings=list(warnings(audit.left_out, audit.unlisted)),
        findings=Findings(audit, anchors, run.tried),
        results={result.section: result for result in audit.results},
        pictures=pictures,
    )
    for path, content in {page: html.encode(), **files}.items():
        write_atomically(path, content)


def _template(language: Language, anchors: Anchors) -> jinja2.Template:
    def said(value: object) -> Any:
        return printable(value[language]) if isinstance(value, Text) else value

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("verify.output.report", "."),
        autoescape=True,
        finalize=said,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["linked"] = lambda text, home=None: anchors.linked(said(Text.of(text)), home)
    helpers = describe, figure_sentence, joined, row_name, section_notes, sheet
    names = {"words": words, "audit_words": audit_words, "standings": STANDINGS, "plain": Text.of}
    names |= {"language": language, "anchor": anchors.of} | {f.__name__: f for f in helpers}
    templates.globals.update(names)
    return templates.get_template("page.html")


def _title(audit: Audit) -> Text:
    lectures = (each.problem.settings.lecture for each in audit.selections)
    if named := list(dict.fromkeys(filter(None, lectures))):
        return joined(named, " / ")
    return audit.selections[0].title if len(audit.selections) == 1 else words.REPORT


def _statuses(run: Run) -> list[Entry]:
    """What the summary says of the goldens. Its verdicts are left to the audit."""
    tags = (*STATUSES.values(), MOVED, ORPHAN)
    return [each for each in summary(run) if isinstance(each, Entry) and each.tag in tags]


def _figure_files(
    folder: Path, pictures: Mapping[Section, list[Exhibit]], anchors: Anchors
) -> Iterator[tuple[Path, bytes]]:
    for section, own in pictures.items():
        yield from ((folder / f"{anchors.of(section, e.name)}.svg", e.file) for e in own if e.file)
