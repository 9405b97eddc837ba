"""Fills the template, and saves the pictures."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import jinja2

from verify.checks.audit import audit, reproduces
from verify.checks.outcomes import Run
from verify.checks.transcript import RULINGS, section_heading
from verify.experiments.workers import Workers
from verify.files import write_atomically
from verify.render.audit_page import figure_sentence, flip_warning
from verify.render.run_page import STATUSES, describe, verdicts
from verify.report.gallery import gallery
from verify.text import Language, Text, printable

_NUDGED_RUNS = 20  # enough to tell round-off from a misprint; `audit` gives fuller ranges


def write_report(
    run: Run,
    page: Path,
    figures: Path | None,
    seeds: int | None,
    language: Language,
    workers: Workers,
) -> None:
    results = run.results
    unequal = [r for r in results if not all(reproduces(r, cell) for cell in r.section.published)]
    audits = audit(unequal, _NUDGED_RUNS, workers.stage(0, 0.3))
    pictures = gallery(results, seeds, workers.stage(0.3, 1))

    def finalize(value: object) -> object:
        return printable(value[language]) if isinstance(value, Text) else value

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("verify.report", "."),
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
        audits={each.result.section: each for each in audits},
        published=sum(len(result.section.published) for result in results),
        standings=Counter(figure.standing for each in audits for figure in each.figures),
        rulings=Counter(verdict.ruling for result in results for verdict in result.verdicts),
        failures=[entry for entry in verdicts(run) if entry.tag.tone != "good"],
        statuses=STATUSES,
        tags=RULINGS,
        t=Text,
        heading=section_heading,
        describe=describe,
        figure_sentence=figure_sentence,
        flip_warning=flip_warning,
        data_url=_data_url,
    )
    write_atomically(page, html.encode())
    if figures:
        for result in results:
            stem = re.sub(r"[^\w.-]+", "_", result.job.name).lstrip("._")
            for picture in pictures[result.section]:
                write_atomically(
                    figures / f"{stem}-{picture.name}.svg", picture.svg(language).encode()
                )


def _data_url(svg: str) -> str:
    # Base64 would add a third to the PNG layers, which are base64 inside the SVG already.
    return "data:image/svg+xml;charset=utf-8," + quote(svg, safe="/+=:;,.() ")
