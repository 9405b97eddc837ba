"""The JSON Schema of a config, for editors."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from verify.engine.registry import DATASETS, KINDS, Registry
from verify.problem.models import ProblemSettings, SectionSettings


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        """Null means that a key is not given."""
        model = super().model_schema(schema)
        for name, field in model["properties"].items():
            if name not in model.get("required", ()) and isinstance(field.get("type"), str):
                field["type"] = [field["type"], "null"]
                if "enum" in field:
                    field["enum"] = [*field["enum"], None]
        return model


def config_schema() -> str:
    kinds = [registry.get(name) for registry in (KINDS, DATASETS) for name in registry.names()]
    models = [(model, "validation") for model in (ProblemSettings, SectionSettings, *kinds)]
    references, schema = models_json_schema(models, schema_generator=_Untitled)  # type: ignore[arg-type]
    definitions = schema["$defs"]

    def definition(model: Any) -> Any:
        return definitions[references[model, "validation"]["$ref"].rpartition("/")[2]]

    def by_kind(registry: Registry, shared: list[str]) -> dict[str, Any]:
        """The keys that every entry has are described once, and only allowed for each kind."""
        choices = []
        for name in registry.names():
            definition(registry.get(name))["properties"] |= dict.fromkeys(shared, True)
            chosen = {"properties": {"kind": {"const": name}}, "required": ["kind"]}
            choices.append({"if": chosen, "then": references[registry.get(name), "validation"]})
        return {"properties": {"kind": {"enum": registry.names()}}, "allOf": choices}

    config = definition(ProblemSettings)
    common = definition(SectionSettings)
    del common["additionalProperties"]
    sections = by_kind(KINDS, list(common["properties"]))
    config["properties"]["sections"]["items"] = sections | references[SectionSettings, "validation"]
    config["properties"]["datasets"]["additionalProperties"] = by_kind(DATASETS, [])
    root = {"$schema": _Untitled.schema_dialect, **references[ProblemSettings, "validation"]}
    return json.dumps(root | schema, indent=1) + "\n"
