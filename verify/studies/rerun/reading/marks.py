"""What authors write to say that something is output, or that code is not to be run."""

import re

from verify.files import Line

SKIPPING_TAGS = {"skip-execution", "nbval-skip"}
IGNORING_TAGS = {"nbval-ignore-output"}
RAISING_TAGS = {"raises-exception", "nbval-raises-exception"}

_CAPTION = (
    r"(?:(?:expected |the )?(?:outputs?|results?|prints)|out|(?:출력|실행) ?(?:결과|값)?|결과 ?값?)"
)
# Such as "Output:", "[출력 결과]" or ">>>". What follows a colon or an arrow is output already.
CAPTION = re.compile(rf"[\s\[(<=#*-]*{_CAPTION}[\s\])>=*-]*(?::\s*|$)|>>>\s*$", re.IGNORECASE)
ARROW = re.compile(r"(?:=+>|-+>|>>>?|→)\s*")

_INSTALL = re.compile(
    r"(\s*)[%!]\s*(?:sudo |\S*(?:python[\d.]*|executable\}) -m )?"
    r"(?:pip[\d.]*|uv|conda|mamba|micromamba|poetry|apt|apt-get|brew)\b.*"
    r"\b(?:install|uninstall|add|remove|update|upgrade|sync)\b"
)
_ERROR_LINE = re.compile(r"(?:\w+\.)*([A-Z]\w*)(?::|$)")


def vouches(caption: str) -> bool:
    """A bare "Results" may as well be a heading."""
    return bool(re.search(":|>>>|output|출력|실행", caption, re.IGNORECASE))


def without_installs(code: list[Line]) -> tuple[list[Line], list[int]]:
    """The code with `pass` for each command such as `%pip install x`, and the lines of those."""
    kept = []
    skipped = []
    continued = False
    for line in code:
        command = _INSTALL.match(line.text)
        if command:
            skipped.append(line.number)
            kept.append(Line(line.number, f"{command[1]}pass"))
        elif continued:
            kept.append(Line(line.number, ""))
        else:
            kept.append(line)
        continued = (bool(command) or continued) and line.text.rstrip().endswith("\\")
    return kept, skipped


def shown_errors(lines: list[Line]) -> list[str]:
    """The name in a traceback, or in a last line such as `KeyError: 'k'` that stands for one."""
    names = []
    in_traceback = False
    for line in lines:
        in_traceback = in_traceback or "Traceback (most recent call last)" in line.text
        error = _ERROR_LINE.match(line.text)
        if error and (in_traceback or error[1].endswith(("Error", "Exception"))):
            names.append(error[1])
    return names
