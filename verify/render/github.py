"""What GitHub Actions shows of a run: annotations on the goldens, and a step summary."""

from collections.abc import Iterator
from pathlib import Path

from verify.checks.outcomes import Run
from verify.document import Heading
from verify.render.markdown import markdown
from verify.render.run_page import STATUSES, acceptance, describe, orphan_entries, verdicts
from verify.text import Language, Text, phrase, printable

_SPECIAL_IN_PROPERTY = "%\r\n:,"
_SUMMARY_BYTES = 1_000_000  # GitHub drops a summary past 1 MiB


def annotations(run: Run, checkout: Path, language: Language) -> Iterator[str]:
    def annotation(path: Path, line: int, message: Text) -> str:
        inside = path.absolute().is_relative_to(checkout)
        file = (path.absolute().relative_to(checkout) if inside else path).as_posix()
        place = f"file={_escaped(file, _SPECIAL_IN_PROPERTY)},line={line},title=verify239"
        return f"::error {place}::{_escaped(printable(message[language]), '%')}"

    for outcome in run.outcomes:
        source, accept = outcome.selection.source, acceptance(run, outcome)
        if outcome.status == "missing":
            yield annotation(source.config, 1, phrase("{}. {}", STATUSES["missing"].word, accept))
        for each in outcome.differences or ():
            yield annotation(
                source.golden, each.line, phrase("{}. {}", describe(outcome, each), accept)
            )
    for path, entry in zip(run.orphans, orphan_entries(run), strict=True):
        yield annotation(path, 1, entry.details[0])


def step_summary(run: Run, language: Language) -> bytes:
    text = markdown([Heading(Text.same("verify239"), 2), *verdicts(run)], language).encode()
    return text[: text.rfind(b"\n", 0, _SUMMARY_BYTES) + 1] + b"\n"


def _escaped(words: str, special: str) -> str:
    return "".join(f"%{ord(letter):02X}" if letter in special else letter for letter in words)
