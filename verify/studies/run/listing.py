"""`list`: the workspace's problems and their sections."""

from dataclasses import replace

from verify.session import Session
from verify.studies.run.words import LIST_HEADINGS
from verify.table import Table


def problems(session: Session) -> Table:
    lines: list[list[object]] = []
    for selection in session.select(["all"]):
        lines.append([selection.source.name, "", selection.title])
        for section in selection.sections:
            lines.append([section.name, section.settings.kind, section.title])
    return replace(Table.of_words(LIST_HEADINGS, lines), language=session.language)
