"""One run of a document. It runs in the document's Python: nothing of ours, and Python 3.8.

Reports go to stdout among the document's own output, each as a mark and one line of JSON.
"""

from __future__ import annotations

import ast
import json
import os
import runpy
import signal
import sys
import time
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

_CHANGES = {"open": 1, "os.remove": 1, "os.rename": 2, "os.truncate": 1, "shutil.rmtree": 1}
_MAX_HTML = 20_000  # letters: --update keeps a table, and a chart does not use up the output limit
_CACHES = {".cache", "Caches", "__pycache__"}


def die_with_parent() -> None:
    """Stdin ends when the parent does. A process watches it, since code can hold up a thread."""
    if sys.platform != "win32":  # where a job object does this
        if not os.fork():
            os.read(0, 1)
            os.killpg(0, signal.SIGKILL)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def protect_files(scratch: Path, since: float) -> None:
    """Stops Python from changing what was outside the scratch folder before the command began."""

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _CHANGES or (
            event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        ):
            return
        for name in (each for each in arguments[: _CHANGES[event]] if not isinstance(each, int)):
            path = Path(os.path.realpath(os.fsdecode(name)))
            theirs = scratch not in path.parents and _CACHES.isdisjoint(path.parts)
            exists = theirs and (path.is_file() or (path.is_dir() and event != "open"))
            if exists and (path.is_dir() or not since <= path.stat().st_mtime <= time.time() + 1):
                raise PermissionError(f"rerun changes no file outside its scratch folder: {path}")

    sys.addaudithook(refuse)


def as_script(job: Any, report: Any, rewriters: list[Any]) -> Any:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = job["path"]
    names = [job["path"], *(f"<cell {i}>" for i in range(1, len(job["cells"])))]

    def run(index: int, code: str) -> None:
        try:
            tree = ast.parse(code, names[index])
            for rewriter in rewriters:
                tree = rewriter.visit(tree)
            exec(compile(tree, names[index], "exec", dont_inherit=True), vars(main))
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code and index == len(names) - 1:
                return
            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            name, line = [(names[index], 1), *(p for p in places if p[0] in names)][-1]
            report(raised=describe(error), cell=names.index(name), line=line)
            sys.exit(1)

    return run


def as_notebook(job: Any, report: Any, rewriters: list[Any]) -> Any:
    ipython: Any = __import__("IPython")
    settings = __import__("traitlets.config").config.Config(HistoryManager={"enabled": False})
    shell = ipython.InteractiveShell.instance(config=settings, ast_transformers=rewriters)

    def show(data: Any, *_: Any, kind: str = "display_data", **__: Any) -> None:
        if not any(each.startswith("image/") for each in data):
            words = {"text/plain": data.get("text/plain", "")}
            if 0 < len(html := data.get("text/html", "")) < _MAX_HTML:
                words["text/html"] = html
            report(output={"data": words, "metadata": {}, "output_type": kind})

    shell.display_pub.publish = show
    shell.display_pub.clear_output = lambda wait=False: report(clear="later" if wait else "now")
    shell.displayhook.write_format_data = lambda data, _=None: show(data, kind="execute_result")
    shell.displayhook.write_output_prompt = shell.enable_gui = lambda *_, **__: None
    shell._showtraceback = lambda *_: None
    ipython.core.page.page = lambda *_, **__: None  # Jupyter shows `name?` outside the notebook

    def run(index: int, code: str) -> None:
        result = shell.run_cell(code, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        if error is not None and job["may_raise"][index]:
            told = {"ename": type(error).__name__, "evalue": str(error)}
            report(output={**told, "output_type": "error", "traceback": [describe(error)]})
        elif error is not None:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno for each in frames if each.name.startswith(("<module", "<cell"))]
            line = lines[0] if lines else getattr(error, "lineno", 1)
            report(raised=describe(error), cell=index, line=line)
            sys.exit(1)

    return run


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def main() -> None:
    die_with_parent()
    job, channel = json.loads(Path(sys.argv[1]).read_bytes()), os.fdopen(os.dup(1), "wb", 0)

    def report(**what: Any) -> None:
        if not getattr(sys.stdout, "closed", True):
            sys.stdout.flush()
        channel.write(f"{job['mark']}{json.dumps(what)}\n".encode())

    try:
        nudges = str(Path(__file__).with_name("nudges.py"))
        rewriters = [runpy.run_path(nudges)["install"](job["nudge"])] if job["nudge"] else []
        run = (as_notebook if job["notebook"] else as_script)(job, report, rewriters)
    except ImportError as error:
        report(lacks=error.name)
        raise
    sys.argv, sys.path[0] = [job["path"]], str(Path.cwd())
    protect_files(Path(job["scratch"]), job["since"])
    for index, code in enumerate(job["cells"]):
        run(index, code)
        report(finished=index)


if __name__ == "__main__":
    main()
