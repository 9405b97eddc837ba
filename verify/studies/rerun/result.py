"""What `verify.rerun` returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from verify.formats.blocks import Annotation, Block, Case
from verify.formats.json_format import Json
from verify.formats.shown import Detail, Shown
from verify.studies.rerun import page
from verify.studies.rerun.checked import Checked


@dataclass(frozen=True, repr=False, eq=False)
class Rerun(Shown):
    """What `verify.rerun` returns: a Checked for each of the `files`, in order."""

    files: list[Checked]
    strict: bool = False

    @property
    def passed(self) -> bool:
        return all(each.status in ("fine", "updated") for each in self.files)

    def blocks(self, detail: Detail) -> Iterable[Block]:
        return page.rerun_blocks(self, detail)

    def json_data(self) -> Json:
        return page.json_data(self)

    def junit_cases(self) -> Iterable[Case]:
        return page.junit_cases(self)

    def annotations(self) -> Iterable[list[Annotation]]:
        return page.github_annotations(self)
