"""Results as JUnit XML: a suite per problem. A refuted claim is a finding, so it fails no case."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree as xml  # noqa: N813

from verify.checks.audit import SectionAudit
from verify.checks.outcomes import Run
from verify.checks.transcript import section_blocks, section_heading
from verify.layout import plain_text
from verify.render.audit_page import figure_sentence
from verify.render.run_page import STATUSES, acceptance, describe, orphan_entries
from verify.text import Language, Text, printable


class Case(NamedTuple):
    suite: str
    name: Text
    failures: list[Text]
    output: str = ""


def run_cases(run: Run, language: Language) -> Iterator[Case]:
    for outcome in run.outcomes:
        suite, accept = outcome.selection.source.name, acceptance(run, outcome)
        for result in outcome.results:
            failures = [describe(outcome, d) for d in outcome.differences_in(result.section.number)]
            failures += [STATUSES["missing"].word] if outcome.status == "missing" else []
            output = plain_text(section_blocks(result), language)
            yield Case(
                suite,
                section_heading(result.section).text,
                failures and [*failures, accept],
                output,
            )
        if rest := outcome.other_differences:
            yield Case(suite, Text.same("golden"), [*(describe(outcome, d) for d in rest), accept])
    yield from (Case("golden/", entry.text, list(entry.details)) for entry in orphan_entries(run))


def audit_cases(audits: Sequence[SectionAudit]) -> Iterator[Case]:
    for audit in audits:
        job = audit.result.job
        for figure in audit.figures:
            name = Text.same(f"{job.section.number}. {figure.cell}")
            failures = [figure_sentence(audit, figure)] if figure.unexplained else []
            yield Case(job.selection.source.name, name, failures)


def junit(cases: Iterable[Case], language: Language) -> str:
    root, suites = xml.Element("testsuites", name="verify239"), {}
    for case in cases:
        name = printable(case.suite)
        if name not in suites:
            suites[name] = xml.SubElement(root, "testsuite", name=name)
        element = xml.SubElement(
            suites[name], "testcase", classname=name, name=printable(case.name[language])
        )
        if lines := [printable(failure[language]) for failure in case.failures]:
            xml.SubElement(element, "failure", message=lines[0]).text = "\n".join(lines)
        if case.output:
            xml.SubElement(element, "system-out").text = case.output
    for group in (root, *root):
        group.set("tests", str(len(group.findall(".//testcase"))))
        group.set("failures", str(len(group.findall(".//failure"))))
        group.set("errors", "0")
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, encoding="unicode")}\n'
