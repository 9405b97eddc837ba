"""The JSON Schema of a config, for editors."""

import inspect
import json
import sys
from functools import reduce
from operator import or_
from typing import Any, Literal, cast

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from verify.config.problem import ProblemSettings, SectionSettings
from verify.experiments.experiment import kind_names, load_kind


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def config_schema() -> str:
    sections = (
        create_model(
            f"{name}_section",
            __base__=(load_kind(name), SectionSettings),
            __doc__=inspect.getdoc(sys.modules[load_kind(name).__module__]),
            kind=(cast(Any, Literal)[name], ...),
        )
        for name in kind_names()
    )
    listed: Any = list.__class_getitem__(reduce(or_, sections))
    config = create_model("verify239", __base__=ProblemSettings, sections=(listed, ...))
    schema = config.model_json_schema(schema_generator=_Untitled)
    return json.dumps({"$schema": _Untitled.schema_dialect, **schema}, indent=1) + "\n"
