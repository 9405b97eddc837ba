"""A checked document for other programs: as JSON, JUnit and GitHub's annotations."""

from verify.formats.blocks import Annotation, Case
from verify.formats.json_format import Json
from verify.saved import name_of
from verify.studies.rerun.checked import Checked, fails
from verify.studies.rerun.judging.spots import Spot
from verify.studies.rerun.page import rerun_blocks
from verify.studies.rerun.sentences import at, gist, spot_sentence
from verify.studies.rerun.words import NOT_CHECKED, REASONS
from verify.text import Text, phrase


def faults(file: Checked, strict: bool) -> list[Annotation]:
    if file.passed:
        return []
    listed = []
    if file.failure:
        listed.append(Annotation(file.document, *file.failure))
    for spot in file.findings:
        if fails(spot.standing, strict):
            listed.append(Annotation(file.path, spot.line, spot_sentence(spot)))
    if strict:
        for line, reason in file.not_checked:
            listed.append(
                Annotation(file.path, line, phrase("{}: {}", NOT_CHECKED, REASONS[reason]))
            )
    return listed or [Annotation(file.path, 1, gist(file))]


def junit_case(file: Checked, strict: bool) -> Case:
    failures = [at(*fault) for fault in faults(file, strict)]
    page = list(rerun_blocks([file], strict, "normal"))
    crashed = bool(file.error or file.failure)
    return Case("rerun", Text.of(name_of(file.path)), failures, page, crashed)


def file_data(file: Checked) -> Json:
    return {
        "file": name_of(file.path),
        "document": name_of(file.document),
        "status": file.status,
        "detail": gist(file),
        "counts": file.counts,
        "findings": [_spot_data(spot) for spot in file.findings],
        "not_checked": [entry._asdict() for entry in file.not_checked],
        "failure": file.failure._asdict() if file.failure else None,
        "left_out": file.left_out,
        "runs": file.runs,
        "failed_twins": len(file.failed_twins),
        "twin_failures": [failure._asdict() for failure in file.failed_twins],
        "not_copied": list(file.not_copied),
        "refusal": file.refusal,
    }


def _spot_data(spot: Spot) -> Json:
    return {
        "line": spot.line,
        "kind": "figure" if spot.kind == "figure" else "text",
        "standing": spot.standing,
        "stored": spot.stored,
        "ours": spot.ours,
        "range": list(spot.figure.range) if spot.figure.range else None,
        "safe": spot.safe if spot.standing in ("fragile", "round-off") else None,
    }
