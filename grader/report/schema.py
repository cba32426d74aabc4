"""Writes result.schema.json from the result's types: `python -m grader.report.schema`."""

import json
from pathlib import Path

import msgspec

from grader.result import Result

SCHEMA_FILE = Path(__file__).with_name("result.schema.json")
DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema_text() -> str:
    return _written({"$schema": DIALECT, **msgspec.json.schema(Result)}, depth=0) + "\n"


def _written(value: object, depth: int) -> str:
    """With one line for each field of a type."""
    if not isinstance(value, dict) or depth == 4:
        return json.dumps(value)
    indent = "  " * depth
    lines = [f'{indent}  "{key}": {_written(each, depth + 1)}' for key, each in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    SCHEMA_FILE.write_bytes(schema_text().encode())
