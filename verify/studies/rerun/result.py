"""What `verify.rerun` returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from verify.formats.blocks import Annotation, Block, Case
from verify.formats.json_format import Json
from verify.formats.shown import Detail, Shown
from verify.studies.rerun import exports, page
from verify.studies.rerun.checked import Checked


@dataclass(frozen=True, repr=False, eq=False)
class Rerun(Shown):
    """What `verify.rerun` returns: a Checked for each of the `files`, in order."""

    files: list[Checked]
    strict: bool = False

    @property
    def passed(self) -> bool:
        return all(file.passed for file in self.files)

    def blocks(self, detail: Detail) -> Iterable[Block]:
        return page.rerun_blocks(self.files, self.strict, detail)

    def json_data(self) -> Json:
        return {"passed": self.passed, "files": [exports.file_data(file) for file in self.files]}

    def junit_cases(self) -> Iterable[Case]:
        return [exports.junit_case(file, self.strict) for file in self.files]

    def annotations(self) -> Iterable[list[Annotation]]:
        return [exports.faults(file, self.strict) for file in self.files]
