"""Turns parsed YAML into a Problem, and finds all that is wrong with it in one go."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from verify.engine.registry import DATASETS, KINDS, Registry
from verify.engine.settings import Refusal
from verify.hints import suggestion, unknown
from verify.problem import words as say
from verify.problem.models import Problem, ProblemSettings, Section, SectionSettings
from verify.problem.reader import locate
from verify.text import Text, phrase

Model = TypeVar("Model", bound=BaseModel)
Key = tuple[str | int, ...]

MOST_REFUSALS = 50  # each may cost a search for the nearest name
_PLAINER = {
    "model_type": say.EXPECTED_MAPPING,
    "dict_type": say.EXPECTED_MAPPING,
    "list_type": say.EXPECTED_LIST,
    "int_parsing": say.EXPECTED_WHOLE,
    "int_type": say.EXPECTED_WHOLE,
    "float_parsing": say.EXPECTED_NUMBER,
    "float_type": say.EXPECTED_NUMBER,
}


def validate(data: Any, name: str, check_cells: bool = True) -> Problem | list[Refusal]:
    if not isinstance(data, dict):
        return [Refusal(say.EXPECTED_MAPPING)]
    found = _Validation()
    settings = found.model(ProblemSettings, data | found.datasets(data.get("datasets")), ())
    if settings and not found.refusals:
        found.refusals += islice(settings.refusals(), MOST_REFUSALS)
    problem = Problem(name, settings, data) if settings and not found.refusals else None

    listed = data.get("sections")
    sections = {
        i: found.section(raw, problem, ("sections", i))
        for i, raw in enumerate(listed if isinstance(listed, list) else [])
        if len(found.refusals) < MOST_REFUSALS
    }
    for i, section in sections.items() if check_cells else ():
        if section and len(found.refusals) < MOST_REFUSALS:
            own = islice(section.refusals(), MOST_REFUSALS)
            found.refusals += (refusal.under("sections", i) for refusal in own)
    return problem if problem and not found.refusals else found.refusals


def with_key(refusal: Refusal, data: Any) -> Text:
    """The refusal after its key as `--set` takes it: sections by number, and no other positions."""
    _, key = locate(data, refusal.key)
    steps = [step for step in key if isinstance(step, str)]
    if len(key) > 1 and key[0] == "sections" and isinstance(key[1], int):
        section = data["sections"][key[1]]
        if isinstance(section, dict) and isinstance(section.get("number"), str):
            steps.insert(1, section["number"])
    return phrase("{}: {}", ".".join(steps), refusal.cause) if steps else refusal.cause


class _Validation:
    """Each method returns what it could build, and notes why it could not."""

    def __init__(self) -> None:
        self.refusals: list[Refusal] = []

    def datasets(self, raw: Any) -> dict[str, Any]:
        if not isinstance(raw, dict):
            return {}
        built = {}
        for name, own in raw.items():
            if len(self.refusals) >= MOST_REFUSALS:
                break
            kind = self.kind(DATASETS, "kind of dataset", own, ("datasets", name))
            if kind and (dataset := self.model(kind, own, ("datasets", name))):
                built[name] = dataset
        return {"datasets": built}

    def section(self, raw: Any, problem: Problem | None, key: Key) -> Section | None:
        if not (kind := self.kind(KINDS, "kind of experiment", raw, key)):
            return None
        common = SectionSettings.model_fields
        settings = self.model(SectionSettings, {k: raw[k] for k in raw if k in common}, key)
        experiment = self.model(kind, {k: raw[k] for k in raw if k not in common}, key, *common)
        if not (problem and settings and experiment):
            return None
        try:
            if settings.number in problem.sections:
                raise Refusal(f"another section has the number {settings.number}", "number")
            shape = experiment.rows(problem.settings), experiment.shown()
        except Refusal as refusal:
            self.refusals.append(refusal.under(*key))
            return None
        return problem.sections.setdefault(
            settings.number, Section(problem, settings, experiment, *shape)
        )

    def kind(self, registry: Registry, what: str, raw: Any, key: Key) -> Any:
        if not isinstance(raw, dict):
            refusal = Refusal(say.EXPECTED_MAPPING)
        elif not isinstance(name := raw.get("kind"), str):
            # A slip in the key itself is best shown on its own line.
            slipped = [each for each in raw if "kind" in each.casefold()][:1]
            refusal = Refusal(say.REQUIRED.format(key="kind"), *slipped)
        elif found := registry.get(name):
            return found
        else:
            refusal = Refusal(unknown(what, name, registry.names()), "kind")
        self.refusals.append(refusal.under(*key))
        return None

    def model(self, model: type[Model], data: Any, key: Key, *also: str) -> Model | None:
        try:
            return model.model_validate(data)
        except ValidationError as errors:
            first = errors.errors()[:MOST_REFUSALS]
            self.refusals += (_explain(error, model, also).under(*key) for error in first)
            return None


def _explain(error: Any, model: type[BaseModel], also: tuple[str, ...]) -> Refusal:
    key, typed, kind = error["loc"], error["input"], error["type"]
    if kind == "value_error":
        cause = error["ctx"]["error"]
        return cause.under(*key) if isinstance(cause, Refusal) else Refusal(str(cause), *key)
    if kind == "extra_forbidden":
        known = sorted({*_keys_at(model, key[:-1]), *(also if len(key) == 1 else ())} - {key[-1]})
        hint = _slip(key[-1], typed) or suggestion(key[-1], known)
        return Refusal(say.UNKNOWN_KEY + hint, *key)
    if kind in ("too_short", "too_long"):
        least, most = error["ctx"].get("min_length"), error["ctx"].get("max_length")
        return Refusal(f"expected at least {least}" if least else f"expected at most {most}", *key)
    if kind == "missing":
        return Refusal(say.REQUIRED.format(key=key[-1]), *key)
    message = _PLAINER.get(kind) or Text.of(error["msg"].replace("Input should be", "expected"))
    if isinstance(typed, str):
        shown = typed[:60]
        message += Text(
            f": '{shown}'" if kind in _PLAINER else f", not '{shown}'", f", not '{shown}'"
        )
    return Refusal(message, *key)


def _slip(key: str, value: Any) -> Text | None:
    """The hint for a key that a slip of the keyboard made out of something else."""
    if ":" in key:
        return say.SPACE_AFTER_COLON
    if value is not None:
        return None
    return say.NO_COMMAS if key.isdigit() else say.QUOTE_COMMA if not key.isidentifier() else None


def _keys_at(model: type[BaseModel], key: Key) -> set[str]:
    """The keys that may stand under `key`."""
    models = [model]
    for step in key:
        fields = [each.model_fields[str(step)] for each in models if step in each.model_fields]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return {name for each in models for name in each.model_fields}


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
