"""Checks an answer against the exercise's JSON schema, and says in one sentence how it fails."""

from functools import cache
from typing import Any

import msgspec

from .answer import show


def schema_fault(schema: str, value: Any, cells: bool = False) -> str:
    """Empty if it fits. The schema's own descriptions supply the words."""
    validator, document = _validator(schema)
    if validator.is_valid(value):
        return ""
    from jsonschema_rs import ValidationError

    try:
        validator.validate(value)  # stops at the first error, of perhaps thousands
    except ValidationError as error:
        part, wanted = value, _description(document, error.schema_path)
        for key in error.instance_path:
            part = part[key]
        where = "".join(f"[{show(key)}]" for key in error.instance_path)
        subject = f"In your answer, answer{where} is" if where else "You returned"
        rule = (
            f"but it must be {wanted}"
            if wanted
            else f"which breaks the rule {error.schema_path[-1:]}"
        )
        return f"{subject} {show(part, 40, cells)}, {rule}."
    raise AssertionError("a value cannot both fail and fit its schema")


@cache
def _validator(schema: str) -> tuple[Any, Any]:
    # On a 150x150 matrix this takes half a millisecond, and `jsonschema` a hundred.
    from jsonschema_rs import validator_for

    document = msgspec.json.decode(schema)
    return validator_for(document, retriever=_refuse_to_fetch), document


def _refuse_to_fetch(address: str) -> Any:
    raise ValueError(f"a schema cannot refer to another file ({address})")


def _description(schema: Any, path: list[str | int]) -> str:
    """Of the innermost part of the schema, along the path, that has one."""
    description = ""
    for key in path:
        if isinstance(schema, dict):
            description = schema.get("description", description)
        try:
            schema = schema[key]
        except (LookupError, TypeError):
            break
    return str(description)
