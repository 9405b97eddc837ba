"""Fills the template, and saves the pictures."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import jinja2

from verify.engine.workers import Workers
from verify.files import write_atomically
from verify.formats.blocks import Entry
from verify.output.audit_page import audited_entry, figure_sentence
from verify.output.changes import describe
from verify.output.report.gallery import gallery
from verify.output.summary import STATUSES, summary
from verify.results.transcript import TAGS, section_heading
from verify.studies.audit import Audit
from verify.studies.run import Run
from verify.text import Text, printable


def write_report(
    run: Run, audit: Audit, page: Path, figures: Path | None, seeds: int | None, workers: Workers
) -> None:
    results, language = run.results, run.language
    pictures = gallery(results, seeds, workers)

    def finalize(value: object) -> object:
        return printable(value[language]) if isinstance(value, Text) else value

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("verify.output.report", "."),
        autoescape=True,
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    html = templates.get_template("page.html").render(
        run=run,
        language=language,
        pictures=pictures,
        audit=audit,
        audited_entry=audited_entry,
        published=len(audit.figures),
        standings=Counter(figure.standing for figure in audit.figures),
        rulings=Counter(each.finding.verdict for each in audit.claims),
        failures=[e for e in summary(run) if isinstance(e, Entry) and e.tag.tone == "bad"],
        statuses=STATUSES,
        tags=TAGS,
        t=Text,
        heading=section_heading,
        describe=describe,
        figure_sentence=figure_sentence,
        data_url=_data_url,
    )
    write_atomically(page, html.encode())
    if figures:
        for result in results:
            stem = re.sub(r"[^\w.-]+", "_", result.section.name).lstrip("._")
            for picture in pictures[result.section]:
                write_atomically(
                    figures / f"{stem}-{picture.name}.svg", picture.svg(language).encode()
                )


def _data_url(svg: str) -> str:
    # Base64 would add a third to the PNG layers, which are base64 inside the SVG already.
    return "data:image/svg+xml;charset=utf-8," + quote(svg, safe="/+=:;,.() ")
