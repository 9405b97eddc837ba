"""What the tests of `rerun` share."""

import json
from importlib.util import find_spec

import pytest

import verify
from verify.studies.rerun.judging.chance import mark_plausible
from verify.studies.rerun.judging.expectation import Expectation
from verify.studies.rerun.judging.facts import facts_of_whole
from verify.studies.rerun.judging.rows import Dialect
from verify.studies.rerun.judging.watch import Watch
from verify.studies.rerun.reading.document import Stored, lines_in
from verify.studies.rerun.running.conditions import PLAIN, Conditions
from verify.studies.rerun.running.execution import Execution

notebooks = pytest.mark.skipif(not find_spec("ipykernel"), reason="needs the extra `notebook`")
pytorch = pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch: run `make test-torch`")

CHAOS = """\
import math
x = math.sin(1.0)
for _ in range(200):
    x = 3.7 * x * (1 - x)
print(f"chaos {x:.4f} stable {math.e:.4f}")
"""


def judged(stored, plain, controls=(), twins=()):
    """The spots of a stored text, given what the plain run, the controls and the twins printed."""
    watch = Watch(Expectation(Stored(lines_in(stored), 1), Dialect(facts_of_whole([])), 0))
    runs = {PLAIN: plain}
    runs |= {Conditions(number): text for number, text in enumerate(controls, 1)}
    runs |= {Conditions(number, twin=True): text for number, text in enumerate(twins, 1)}
    for conditions, text in runs.items():
        watch.add(Execution(conditions, [[stream(text)]]))
    spots = list(watch.spots())
    mark_plausible({watch: spots}, last_word=True)
    return spots


def found(*texts, **runs):
    return [(spot.line, spot.standing, spot.stored, spot.ours) for spot in judged(*texts, **runs)]


def checked(path, **options):
    (only,) = verify.rerun(path, **{"runs": 1} | options).files
    return only


def places(file):
    return [(spot.line, spot.standing) for spot in file.findings]


def notebook(*cells, metadata=None):
    """Each cell is its source, its outputs, and perhaps its tags."""
    listed = [
        {
            "cell_type": "code",
            "execution_count": 1,
            "metadata": {"tags": tags},
            "outputs": outputs,
            "source": source.splitlines(keepends=True),
        }
        for source, outputs, *tags in cells
    ]
    return json.dumps(
        {"cells": listed, "metadata": metadata or {}, "nbformat": 4}, indent=1, ensure_ascii=False
    )


def stream(text, name="stdout"):
    return {"name": name, "output_type": "stream", "text": text.splitlines(keepends=True)}


def shown(text, **forms):
    data = {"text/plain": [text]} | {form.replace("_", "/"): value for form, value in forms.items()}
    return {"data": data, "metadata": {}, "output_type": "display_data"}


def error(name, message):
    return {"ename": name, "evalue": message, "output_type": "error", "traceback": []}


def line_with(path, words):
    lines = path.read_text("utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if words in line)


def executed_by_jupyter(path, sources):
    """Saves a notebook as nbclient runs it with its own kernel manager, and none of our code."""
    import nbclient
    import nbformat

    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in sources])
    nbclient.execute(book, cwd=str(path.parent), allow_errors=True, record_timing=False)
    nbformat.write(book, path)
    return path
