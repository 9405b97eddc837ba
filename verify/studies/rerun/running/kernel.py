"""Runs the cells of a notebook in Jupyter's own kernel, through nbclient."""

import asyncio
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import write_connection_file
from nbclient import NotebookClient
from nbformat import from_dict

from verify.files import real
from verify.saved import tidied
from verify.studies.rerun.reading.document import CodeCell
from verify.studies.rerun.running.execution import Execution, Failure, Output
from verify.studies.rerun.running.launch import Launch
from verify.studies.rerun.running.processes import Process
from verify.text import Text

_LONGEST_SOCKET_FOLDER = 80  # bytes; the whole path of a local socket may have about 100
_INLINE = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
_LINE_IN_TRACEBACK = re.compile(r"(?:Cell In ?\[\d+\], line|-+>) (\d+)")


def run_notebook(launch: Launch, cells: Sequence[CodeCell]) -> Execution:
    connection = launch.copy.spare / "connection.json"
    variables = _INLINE | {"IPYTHONDIR": str(_own_profile(launch.copy.spare))}
    with _socket_folder(launch.copy.spare) as sockets:
        key = secrets.token_hex(16).encode()
        if sys.platform == "win32":
            write_connection_file(str(connection), ip="127.0.0.1", key=key)
        else:
            write_connection_file(str(connection), ip=str(sockets / "k"), key=key, transport="ipc")
        with launch.process("kernel", connection, variables, [sockets]) as process:
            client = _Client(launch, cells)
            # zmq needs a selector, which is not the default loop on Windows.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                failure = runner.run(client.run_within_limits(connection, process))
    return Execution(launch.conditions, client.finished_outputs(), failure)


class _Client(NotebookClient):
    def __init__(self, launch: Launch, cells: Sequence[CodeCell]) -> None:
        blank: Output = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        notebook = from_dict({"cells": [blank | {"source": cell.source} for cell in cells]})
        # A long wait, since a kernel can still be sending its output after it has replied.
        super().__init__(notebook, allow_errors=True, record_timing=False, iopub_timeout=3600)
        self._launch = launch
        self._cells = cells
        self._finished = 0
        self._characters = 0

    async def run_within_limits(self, connection: Path, process: Process) -> Failure | None:
        kernel = AsyncKernelClient(connection_file=str(connection))
        kernel.load_connection_file()
        kernel.allow_stdin = False
        kernel.start_channels(stdin=False, hb=False, control=False)
        self.kc = kernel
        running = asyncio.ensure_future(self._run_cells(kernel))
        try:
            while True:
                await asyncio.wait([running], timeout=0.05)
                if running.done():
                    return running.result()
                limit = self._launch.passed_limit(self._characters)
                if process.poll() is not None:
                    limit = self._launch.ended_early(process.returncode)
                if limit:
                    return Failure(self._cells[self._finished].line, limit)
        finally:
            await _cancel_other_tasks()
            kernel.shell_channel.stop()
            kernel.iopub_channel.stop()
            kernel.context.destroy(linger=0)

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        content = msg["content"]
        if content.get("name") != "stderr":
            text = content.get("text") or content.get("data", {}).get("text/plain", "")
            self._characters += len(text)
        return super().output(outs, msg, display_id, cell_index)

    def finished_outputs(self) -> list[list[Output]]:
        """They are taken at the end, since a later cell can update an earlier one's display."""
        cells = [_as_jupyter_keeps(cell.outputs) for cell in self.nb.cells[: self._finished]]
        return [_with_real_paths(outputs, self._launch) for outputs in cells]

    async def _run_cells(self, kernel: AsyncKernelClient) -> Failure | None:
        await _until_subscribed(kernel)
        for number, cell in enumerate(self._cells):
            self._launch.note(cell=number)
            executed = await self.async_execute_cell(self.nb.cells[number], number)
            # Under %%capture or %run, an error is only an output of a cell that succeeds.
            for output in executed.outputs:
                if output.output_type == "error" and not cell.expects(output.ename):
                    text = self._launch.copy.with_real_paths(f"{output.ename}: {output.evalue}")
                    return Failure(_line_of(output, cell), Text.of(text))
            self._finished += 1
        return None


async def _until_subscribed(kernel: AsyncKernelClient) -> None:
    """What the kernel publishes before our subscription has reached it is lost."""
    while True:
        kernel.kernel_info()
        await kernel.get_shell_msg()
        with suppress(Empty):
            await kernel.get_iopub_msg(timeout=0.05)
            return


async def _cancel_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


def _line_of(error: Output, cell: CodeCell) -> int:
    in_cell = _LINE_IN_TRACEBACK.search(tidied(" ".join(error["traceback"])))
    if in_cell and int(in_cell[1]) <= len(cell.code):
        return cell.code[int(in_cell[1]) - 1].number
    return cell.line


def _as_jupyter_keeps(outputs: list[Output]) -> list[Output]:
    """Pieces of one stream are joined, and a progress bar keeps only its last state."""
    kept: list[Output] = []
    for output in outputs:
        if kept and output["output_type"] == "stream" and kept[-1].get("name") == output["name"]:
            kept[-1]["text"] += output["text"]
        else:
            kept.append(dict(output))
    for output in kept:
        if "text" in output:
            output["text"] = re.sub(r"(?m)^.*\r(?=[^\r\n])", "", output["text"])
    return kept


def _with_real_paths(value: Any, launch: Launch) -> Any:
    if isinstance(value, str):
        return launch.copy.with_real_paths(value)
    if isinstance(value, list):
        return [_with_real_paths(item, launch) for item in value]
    if isinstance(value, dict):
        return {key: _with_real_paths(item, launch) for key, item in value.items()}
    return value


def _own_profile(spare: Path) -> Path:
    """A copy of the user's IPython settings and startup files, since IPython writes beside them."""
    theirs = Path(os.environ.get("IPYTHONDIR") or "~/.ipython").expanduser() / "profile_default"
    ours = spare / "ipython" / "profile_default"
    (ours / "startup").mkdir(parents=True)
    for file in (*theirs.glob("*_config.*"), *theirs.glob("startup/*.*py")):
        shutil.copyfile(file, ours / file.relative_to(theirs))
    return ours.parent


@contextmanager
def _socket_folder(spare: Path) -> Iterator[Path]:
    if sys.platform == "win32" or len(os.fsencode(spare)) <= _LONGEST_SOCKET_FOLDER:
        yield spare
    else:
        with TemporaryDirectory(prefix="verify239-", dir="/tmp") as short:
            yield real(Path(short))
