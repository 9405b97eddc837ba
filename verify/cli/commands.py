"""Commands and their options. The work is in `actions`, imported late so that --help is instant."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from verify import __version__
from verify.cli.terminal import say
from verify.errors import UserError

Decorator = Callable[[Callable[..., Any]], Any]


def _problem_names(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    from verify.config.workspace import Workspace

    try:
        names = ["all", *Workspace.find(context.params.get("root")).configs()]
    except (UserError, OSError):
        return []
    return [name for name in names if name.startswith(begun)]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def targets(required: bool) -> Decorator:
    metavar = "TARGET..." if required else "[TARGET...]"
    return click.argument(
        "targets", nargs=-1, required=required, metavar=metavar, shell_complete=_problem_names
    )


def formats(*names: str) -> Decorator:
    choice = click.Choice(["text", "markdown", "json", *names])
    return click.option("--format", "form", type=choice, default="text", help="Default: text.")


def seeds(**settings: Any) -> Decorator:
    return click.option("--seeds", type=click.IntRange(1, 1_000_000), metavar="N", **settings)


root = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The workspace. Default: the nearest one, else the bundled copy.",
)
language = click.option(
    "--lang", "language", type=click.Choice(["ko", "en"]), default="ko", help="Default: ko."
)
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=lambda: min(_cores(), 256),
    metavar="N",
    help="Threads. Default: one per core.",
)
computing = language, root, jobs  # every command that computes takes these
quiet = click.option("-q", "--quiet", is_flag=True, help="Leave out the tables.")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="verify239 %(version)s")
def cli() -> None:
    """Reruns lecture 239 (perceptrons and multilayer networks) and checks what it says.

    \b
    A TARGET is all, problem3, 3, one section (3.4), or a YAML file.
    Start with: verify239 run all

    Exit status: 0 all matches, 1 a difference, 2 bad usage or a bad config, 130 interrupted.
    """


def command(name: str, summary: str, *parameters: Decorator) -> None:
    """Registers the command whose work is `actions.NAME_command`."""

    def callback(**arguments: Any) -> None:
        try:
            status = import_module("verify.cli.actions").perform(name, arguments)
        except UserError as error:
            say(*(f"error: {line}" for line in error.args))
            status = 2
        except (OSError, MemoryError) as error:
            say(f"error: {str(error) or 'out of memory'}")
            status = 2
        click.get_current_context().exit(status)

    for parameter in reversed(parameters):
        parameter(callback)
    cli.command(name, help=summary)(callback)


command(
    "run",
    "Compute the tables and compare them with the goldens.",
    targets(required=True),
    quiet,
    formats("junit"),
    *computing,
)
command(
    "update",
    "Show what changed, and rewrite those goldens.",
    targets(required=True),
    click.option("-y", "--yes", is_flag=True, help="Do not ask on a terminal."),
    *computing,
)
command(
    "try",
    "See what moves under other settings. Writes nothing.",
    targets(required=True),
    click.option(
        "--set",
        "assignments",
        multiple=True,
        required=True,
        metavar="KEY=VALUE",
        help="Such as rate=0.1, networks.wide.hidden=[128] or sections.4.samples=100.",
    ),
    quiet,
    formats(),
    *computing,
)
command(
    "audit",
    "Check the published figures, and list the errata.",
    targets(required=False),
    click.option(
        "--runs",
        type=click.IntRange(1, 100_000),
        default=100,
        metavar="N",
        help="One-ulp reruns of each row that moves. Default: 100.",
    ),
    quiet,
    formats("junit"),
    *computing,
)
command(
    "sweep",
    "Count how often each claim holds on other seeds.",
    targets(required=True),
    seeds(default=20, help="Default: 20."),
    formats(),
    *computing,
)
command(
    "report",
    "Write one HTML page with tables, claims and pictures.",
    targets(required=False),
    click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, path_type=Path),
        required=True,
        help="The page.",
    ),
    click.option(
        "--figures",
        type=click.Path(file_okay=False, path_type=Path),
        help="Also save each picture here, as SVG.",
    ),
    seeds(help="Also draw accuracy over N other seeds."),
    *computing,
)
command("list", "List the problems and their sections.", language, root)
command(
    "init",
    "Copy the bundled configs and goldens to DIR.",
    click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path)),
)
command("schema", "Print the JSON Schema of a config.")
