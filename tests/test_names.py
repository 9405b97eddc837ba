"""One word, one thing."""

import ast
from collections import defaultdict

from conftest import ROOT


def types_defined_in(path):
    """Its classes and type aliases. A type variable means nothing outside its file."""
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            yield node.name.lstrip("_")
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Subscript | ast.BinOp):
            name = ast.unparse(node.targets[0]).lstrip("_")
            if name[0].isupper() and not name.isupper():
                yield name


def test_no_two_types_share_a_name():
    homes = defaultdict(list)
    for path in (ROOT / "verify").rglob("*.py"):
        # The kernels are a small language of their own, with its own names for arrays.
        if "kernels" not in path.parts:
            for name in types_defined_in(path):
                homes[name].append(path.relative_to(ROOT).as_posix())
    assert "Figure" in homes and "Standing" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
