"""Turns parsed YAML into a Problem, and finds all that is wrong with it in one go."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from verify.config.problem import Problem, ProblemSettings, Section, SectionSettings
from verify.config.reader import locate
from verify.experiments.experiment import kind_names, load_kind
from verify.experiments.settings import Refusal
from verify.text import suggestion

Model = TypeVar("Model", bound=BaseModel)

MOST_REFUSALS = 50  # each may cost a search for the nearest name
_PLAINER = {
    "model_type": "expected keys and values",
    "model_attributes_type": "expected keys and values",
    "dict_type": "expected keys and values",
    "list_type": "expected a list, such as [1, 2]",
    "int_parsing": "expected a whole number",
    "float_parsing": "expected a number",
    "union_tag_not_found": "needs a `kind`",
}


def validate(data: Any, check_cells: bool = True) -> Problem | list[Refusal]:
    refusals: list[Refusal] = []
    settings = _model(ProblemSettings, data, refusals)
    if settings:
        refusals += islice(settings.refusals(), MOST_REFUSALS)
    sound_setup = None if refusals else settings

    listed = data.get("sections") if isinstance(data, dict) else None
    sections: dict[int, Section] = {}
    for i, raw in enumerate(listed if isinstance(listed, list) else []):
        if len(refusals) >= MOST_REFUSALS:
            break
        own: list[Refusal] = []
        if section := _section(raw, sound_setup, own):
            own += islice(section.refusals(), MOST_REFUSALS) if check_cells else ()
            if sections.setdefault(section.number, section) is not section:
                own.append(Refusal(f"another section has the number {section.number}", "number"))
        refusals += (Refusal(str(each), "sections", i, *each.key) for each in own)
    return (
        Problem(settings, list(sections.values()), data) if settings and not refusals else refusals
    )


def spelt(refusal: Refusal, data: Any) -> str:
    """The refusal after its key as `--set` takes it: sections by number, and no other positions."""
    _, key = locate(data, refusal.key)
    steps = [step for step in key if isinstance(step, str)]
    if len(key) > 1 and key[0] == "sections" and isinstance(key[1], int):
        section = data["sections"][key[1]]
        if isinstance(section, dict) and isinstance(section.get("number"), str):
            steps.insert(1, section["number"])
    return f"{'.'.join(steps)}: {refusal}" if steps else str(refusal)


def _section(raw: Any, setup: ProblemSettings | None, refusals: list[Refusal]) -> Section | None:
    if not isinstance(raw, dict):
        refusals.append(Refusal(_PLAINER["dict_type"]))
        return None
    common = SectionSettings.model_fields
    settings = _model(SectionSettings, {k: v for k, v in raw.items() if k in common}, refusals)
    kind = raw.get("kind")
    if kind not in kind_names():
        if isinstance(kind, str):
            hint = suggestion(kind, kind_names())
            refusals.append(Refusal(f"no kind of experiment is named '{kind}'{hint}", "kind"))
        return None
    own = {k: v for k, v in raw.items() if k not in common}
    experiment = _model(load_kind(kind), own, refusals, *common)
    if not (setup and settings and experiment):
        return None
    try:
        return Section(settings, experiment, experiment.rows(setup), experiment.shown())
    except Refusal as refusal:
        refusals.append(refusal)
        return None


def _model(model: type[Model], data: Any, refusals: list[Refusal], *also: str) -> Model | None:
    try:
        return model.model_validate(data)
    except ValidationError as errors:
        refusals += (_explain(error, model, also) for error in errors.errors()[:MOST_REFUSALS])
        return None


def _explain(error: Any, model: type[BaseModel], also: tuple[str, ...]) -> Refusal:
    key, typed, kind = error["loc"], error["input"], error["type"]
    if kind == "value_error":
        cause = error["ctx"]["error"]
        return Refusal(str(cause), *key, *getattr(cause, "key", ()))
    if kind == "extra_forbidden":
        known = sorted({*_keys_at(model, key[:-1]), *(also if len(key) == 1 else ())} - {key[-1]})
        return Refusal(f"unknown key{_slip(key[-1], typed) or suggestion(key[-1], known)}", *key)
    if kind in ("too_short", "too_long"):
        least, most = error["ctx"].get("min_length"), error["ctx"].get("max_length")
        return Refusal(f"expected at least {least}" if least else f"expected at most {most}", *key)
    if kind == "missing":
        return Refusal(f"`{key[-1]}` is required", *key[:-1])
    if kind == "union_tag_invalid":
        tag, tags = error["ctx"]["tag"], error["ctx"]["expected_tags"].replace("'", "").split(", ")
        return Refusal(f"no such kind: '{tag}'{suggestion(tag, tags)}", *key, "kind")
    message = _PLAINER.get(kind) or error["msg"].replace("Input should be", "expected")
    if isinstance(typed, str):
        message += f", not '{typed[:60]}'" if typed else ", but it is empty"
    return Refusal(message, *key)


def _slip(key: str, value: Any) -> str:
    """The hint for a key that a slip of the keyboard made out of something else."""
    if ":" in key:
        return "; put a space after the colon"
    if value != "":
        return ""
    return "; write numbers without commas" if key.isdigit() else "; quote text that has a comma"


def _keys_at(model: type[BaseModel], key: tuple[str | int, ...]) -> set[str]:
    """The keys that may stand under `key`."""
    models = [model]
    for step in key:
        # For a dataset, pydantic puts its kind among the steps.
        tags = {
            each: get_args(getattr(each.model_fields.get("kind"), "annotation", None))
            for each in models
        }
        models = [each for each in models if step in tags[each]] or models
        fields = [each.model_fields[str(step)] for each in models if step in each.model_fields]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return {name for each in models for name in each.model_fields}


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if (
        not get_args(annotation)
        and isinstance(annotation, type)
        and issubclass(annotation, BaseModel)
    ):
        yield annotation
