"""docs/kinds.md is what its generator prints, and leaves no column unexplained."""

import runpy

import pytest
from conftest import ROOT

from verify.engine.registry import DATASETS, KINDS

GENERATOR = runpy.run_path(str(ROOT / "docs/kinds.py"))
BUILT_IN = GENERATOR["built_in"](KINDS)
# These kinds name some of their columns after their settings.
FIXED_COLUMNS = {"summary": [], "handset": ["output", "target"]}


def test_the_page_is_current():
    stored = (ROOT / "docs/kinds.md").read_text("utf-8")
    assert stored == GENERATOR["page"](), "run: python docs/kinds.py > docs/kinds.md"


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_kind_explains_its_rows_and_every_column(name):
    kind = BUILT_IN[name]
    prose, meanings = GENERATOR["explained"](kind)
    columns = FIXED_COLUMNS[name] if name in FIXED_COLUMNS else kind.model_construct().headings()[1]
    assert "\n\nRows: " in prose
    assert [column for column in meanings if column.isidentifier()] == list(columns)
    assert meanings and all(meaning.endswith(".") for meaning in meanings.values())


def test_the_page_has_every_key_of_every_kind_and_dataset():
    page = (ROOT / "docs/kinds.md").read_text("utf-8")
    entries = dict(part.split("\n", 1) for part in page.split("\n### ")[1:])
    for name, model in (BUILT_IN | GENERATOR["built_in"](DATASETS)).items():
        own = model.model_fields.keys() - {"columns"}
        own -= set() if name in BUILT_IN else GENERATOR["Dataset"].model_fields.keys()
        assert [key for key in own if f"\n| `{key}` |" not in entries[name]] == [], name
