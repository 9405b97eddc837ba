"""The options that commands share, and the steps around every command's call of the API."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify.cli import INTERRUPTED, terminal
from verify.cli import words as say
from verify.cli.help import Command, Decorated, option
from verify.errors import UserError
from verify.text import Text

if TYPE_CHECKING:
    from verify.formats.blocks import Block
    from verify.formats.views import Shown

FILE = click.Path(dir_okay=False, path_type=Path)
INPUT = click.Path(readable=False, path_type=Path)  # the library says what is wrong with one


class ListingCommand(Command):
    """`--expected` takes every name up to the next option, so that `*.txt` is never run as code."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        spelt: list[str] = []
        for word in args:
            before = ["", "", *spelt]
            listing = before[-2] == "--expected" or before[-1].startswith("--expected=")
            spelt += ["--expected", word] if listing and not word.startswith("-") else [word]
        return super().parse_args(context, spelt)


def _problem_names(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    from verify.problem.workspace import Workspace

    try:
        names = ["all", *Workspace.find(context.params.get("root")).configs()]
    except (UserError, OSError):
        return []
    return [name for name in names if name.startswith(begun)]


def targets(required: bool) -> Callable[[Decorated], Decorated]:
    metavar = "TARGET..." if required else "[TARGET...]"
    return click.argument(
        "targets", nargs=-1, required=required, metavar=metavar, shell_complete=_problem_names
    )


def number(name: str, says: Text, default: int | None = None) -> Callable[[Decorated], Decorated]:
    says = says.format(default=default)
    return option(*name.split(), says=says, type=int, metavar="N", default=default)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Decorated], Decorated]:
    def decorate(function: Decorated) -> Decorated:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


root = option(
    "--root", says=say.ROOT, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
language = option(
    "--lang", says=say.LANG, type=click.Choice(["ko", "en"]), default="ko", envvar="VERIFY239_LANG"
)
jobs = number("-j --jobs", say.JOBS)
output = option("-o", "--output", says=say.OUTPUT, type=FILE)
settings = option("--set", "settings", says=say.SET, multiple=True, metavar="KEY=VALUE")
computing = together(language, root, jobs)


def printing(*formats: str) -> Callable[[Decorated], Decorated]:
    choice = click.Choice(["text", "markdown", "json", *formats])
    return together(
        option("-q", "--quiet", says=say.QUIET, is_flag=True),
        option("-v", "--verbose", says=say.VERBOSE, is_flag=True),
        option("--format", says=say.FORMAT, type=choice, default="text"),
        output,
    )


def assignments(typed: Sequence[str], example: str = "rate=0.1") -> dict[str, str]:
    pairs = [each.partition("=")[::2] for each in typed]
    for each, (key, value) in zip(typed, pairs, strict=True):
        if not (key.strip() and value.strip()):
            raise UserError(say.EXPECTED_ASSIGNMENT.format(typed=each, example=example))
    for key, count in Counter(key.strip() for key, _ in pairs).items():
        if count > 1:
            raise UserError(f"{key} is given twice")
    return {key.strip(): value for key, value in pairs}


class Invocation:
    """The shared options of one command."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given
        self.language = given.get("lang", "en")

    @property
    def options(self) -> Any:
        """For the API."""
        chosen = {key: self.given[key] for key in ("root", "lang", "jobs") if key in self.given}
        return chosen | {"progress": terminal.show_progress, "log": self.say}

    def say(self, text: Text | str, prefix: str = "") -> None:
        terminal.say(text, self.language, prefix)

    def show(self, result: "Shown") -> None:
        detail: Any = next((key for key in ("quiet", "verbose") if self.given.get(key)), "normal")
        self.write(result.render(self.given.get("format", "text"), detail, self._screen()))

    def show_blocks(self, blocks: Iterable["Block"]) -> None:
        from verify.formats.plain import plain_text

        self.write(plain_text(blocks, self.language, self._screen()))

    def write(self, text: str) -> None:
        from verify.files import write_atomically

        terminal.show_progress(1)
        if path := self.given.get("output"):
            write_atomically(path, text.encode())
            self.say(f"wrote {path}")
        else:
            terminal.emit(text)

    def tell_github(self, result: "Shown") -> None:
        """The runner reads stderr too, so stdout stays as it is."""
        if os.environ.get("GITHUB_ACTIONS") != "true":
            return
        from verify.formats import github, views

        checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
        terminal.to_stderr(*github.commands(views.annotations(result), checkout, self.language))
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with Path(summary).open("ab") as file:
                file.write(github.step_summary(views.page(result, "quiet"), self.language))

    def _screen(self) -> Any:
        from verify.formats.plain import PIPE, Screen

        return PIPE if self.given.get("output") else Screen(terminal.width(), terminal.paint)


@contextmanager
def invoked(given: dict[str, Any], inputs: Iterable[Path] = ()) -> Iterator[Invocation]:
    """Turns what a user can mend into exit status 2."""
    call, started = Invocation(given), time.perf_counter()
    try:
        if given.get("output"):
            from verify.problem.expendable import require_expendable

            require_expendable(given["output"], inputs)
        yield call
    except (UserError, OSError) as error:
        for line in error.lines if isinstance(error, UserError) else [Text.of(error)]:
            call.say(line, "error: ")
        raise click.exceptions.Exit(2) from None
    if "jobs" in given:
        call.say(f"computed in {time.perf_counter() - started:.2f} s")


@contextmanager
def unwinding_on_interrupt() -> Iterator[None]:
    """Ctrl-C leaves other commands at once. Here, processes and scratch folders go first."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGINT, previous)


def finish(passed: bool) -> None:
    click.get_current_context().exit(0 if passed else 1)
