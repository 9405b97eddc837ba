"""JUnit XML. A refuted claim is a finding, so it fails no case."""

from collections.abc import Iterable
from xml.etree import ElementTree as xml  # noqa: N813

from verify.formats.blocks import Case
from verify.formats.plain import plain_text
from verify.text import Language, printable


def junit(cases: Iterable[Case], language: Language) -> str:
    root = xml.Element("testsuites", name="verify239")
    suites = {}
    for case in cases:
        name = printable(case.suite)
        if name not in suites:
            suites[name] = xml.SubElement(root, "testsuite", name=name)
        element = xml.SubElement(
            suites[name], "testcase", classname=name, name=printable(case.name[language])
        )
        if case.failures:
            lines = [printable(failure[language]) for failure in case.failures]
            tag = "error" if case.crashed else "failure"
            xml.SubElement(element, tag, message=lines[0]).text = "\n".join(lines)
        if case.output:
            xml.SubElement(element, "system-out").text = plain_text(case.output, language)
    for group in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(count, str(len(group.findall(f".//{tag}"))))
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, encoding="unicode")}\n'
