"""Inputs for `compare` and `rerun`."""

import subprocess
import sys


def of_script(script, scratch, environment):
    """What a script prints, and the script with that appended as comments."""
    command = [sys.executable, "-X", "utf8", script]
    output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    printed, document = scratch / "printed.txt", scratch / "document.py"
    printed.write_bytes(output)
    comments = b"".join(b"# " + line for line in output.splitlines(True))
    document.write_bytes(script.read_bytes() + b"\n" + comments)
    return printed, document


def outputs(scratch, count):
    """Outputs of the table in `configs.py`, each with a figure of its own among 200 other lines."""
    paths = [scratch / f"output{i}.txt" for i in range(count)]
    for i, path in enumerate(paths):
        path.write_text("some words 1 2\n" * 200 + f"network accuracy\nmine {i / count:.6f}\n")
    return paths


def printing(scratch, lines):
    """A document that prints so many lines, and ends in them."""
    code = f"for i in range({lines}):\n    print('step', i, 'loss', f'{{1 / (i + 1):.6f}}')\n\n"
    stored = "".join(f"# step {i} loss {1 / (i + 1):.6f}\n" for i in range(lines))
    (path := scratch / f"printing{lines}.py").write_text(code + stored)
    return path
