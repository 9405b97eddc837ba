"""Starts Jupyter's own kernel, under this run's entropy and round-off."""

from __future__ import annotations

import importlib
import json
from typing import Any

from . import entropy
from .channel import ORDERS, report
from .rewriting import Rewriter


def main(connection_file: str) -> None:
    try:
        application = importlib.import_module("ipykernel.kernelapp").IPKernelApp.instance()
    except ImportError:
        report(lacks="ipykernel")
        raise
    with open(connection_file, encoding="utf-8") as file:
        connection = json.load(file)

    arguments = ["-f", connection_file, "--HistoryManager.enabled=False"]
    if connection["transport"] == "ipc":
        _initialise_with_no_port(application, arguments, f"ipc://{connection['ip']}-forks")
    else:
        application.initialize(arguments)
    events = application.shell.events

    def seed_before_first_cell(info: Any) -> None:
        """Any earlier, IPython's own draws for its banner would count as the notebook's."""
        events.unregister("pre_run_cell", seed_before_first_cell)
        entropy.install()

    events.register("pre_run_cell", seed_before_first_cell)
    events.register("post_run_cell", lambda result: entropy.check())
    if ORDERS["twin"]:
        application.shell.ast_transformers.append(Rewriter())
    application.start()


def _initialise_with_no_port(application: Any, arguments: list[str], address: str) -> None:
    """ipykernel opens a TCP port for what forked processes print, whatever the transport."""
    zmq: Any = importlib.import_module("zmq")
    publisher: Any = importlib.import_module("ipykernel.iostream").IOPubThread

    def connect_from_fork(_: Any) -> tuple[Any, Any]:
        context = zmq.Context()
        socket = context.socket(zmq.PUSH)
        socket.linger = 3000
        socket.connect(address)
        return context, socket

    publisher._setup_pipe_out = connect_from_fork
    bind_to_port = zmq.Socket.bind_to_random_port
    zmq.Socket.bind_to_random_port = lambda socket, *_: socket.bind(address)
    try:
        application.initialize(arguments)
    finally:
        zmq.Socket.bind_to_random_port = bind_to_port
