"""The failure that a user can mend."""

from verify.text import Text

NO_SUCH_FILE = Text("{path}: 그런 파일이 없습니다", "{path}: no such file")
NEEDS_EXTRA = Text(
    "{what}에는 패키지가 더 필요합니다: pip install {packages}",
    "{what} needs more packages: pip install {packages}",
)


class UserError(Exception):
    """Bad usage, a bad file or a passed limit. The command line exits with status 2.

    `args` holds one line of English for each fault, and `lines` the same in both languages.
    """

    def __init__(self, *lines: Text | str) -> None:
        self.lines = list(map(Text.of, lines))
        super().__init__(*(line.en for line in self.lines))

    def __str__(self) -> str:
        return "\n".join(self.args)
