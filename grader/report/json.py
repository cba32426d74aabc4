"""The result as it is. result.schema.json, beside this file, is its published schema."""

import msgspec


def render(result: object) -> str:
    # The escape keeps a CI runner from finding its `##[command]` syntax in a student's text.
    return msgspec.json.encode(result).decode().replace("##", "#\\u0023") + "\n"
