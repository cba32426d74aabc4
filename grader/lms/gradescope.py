"""Gradescope: a `submission_<id>` folder each, and a YAML file that says whose it is."""

import base64
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from grader.errors import InputError
from grader.intake.submission import Origin
from grader.intake.tree import MB, Entries, File, Folder, Node, Refusal
from grader.lms.formats import Platform, Sheet, Upload, student_name

_METADATA = "submission_metadata.yml"
_MAX_METADATA_BYTES = 256 * MB
# Test output and history are nearly all of the file, and would take minutes to parse in a large
# class. So only a submission's key and these two fields are cut out, by their indentation.
_KEY = re.compile(rb"\n(?=[^\s.#-])")
_FIELD = re.compile(rb"""\n( +)["']?:(?:submitters|created_at)["']?:.*(?:\n\1[ -].*)*""")
_INDENT = re.compile(rb"""\n( +)["']?:""")
_MAX_FIELD_BYTES = 20_000


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    metadata = entries.get(_METADATA)
    if not isinstance(metadata, File):
        return
    try:
        data = metadata.read(_MAX_METADATA_BYTES)
    except Refusal as refusal:
        raise InputError(f"Gradescope's list of students cannot be read: {refusal}") from refusal
    starts = [0, *(match.end() for match in _KEY.finditer(data)), len(data)]
    for start, end in zip(starts, starts[1:]):
        key = data[start:end].partition(b":")[0].decode("utf-8-sig", "replace").strip("\"'")
        yield from _uploads(key, entries.get(key), _fields(data[start:end]))


def _uploads(key: str, node: Node | None, fields: dict[str, Any]) -> Iterator[Upload]:
    """One for each member of a group. With none, the folder is graded under its own name."""
    time = _time(fields.get(":created_at"))
    submitters = fields.get(":submitters")
    listed = submitters if isinstance(submitters, list) else []
    members = [_origin(member, time, key) for member in listed if isinstance(member, dict)]
    note = f"Handed in by a group: {', '.join(m.name for m in members)}." if members[1:] else ""
    for member in members:
        student = student_name(member.name, member.id or member.email) or key
        name = "" if isinstance(node, Folder) else key
        yield Upload(key, student, member, node, name, attempt=key, note=note)


def _origin(member: dict[str, Any], time: str, key: str) -> Origin:
    sid, name, email = (_text(member.get(field)) for field in (":sid", ":name", ":email"))
    shared = key.removeprefix("submission_") or key
    aliases = tuple(filter(None, (sid, email)))
    return Origin(
        "gradescope",
        sid,
        name,
        email,
        submitted_at=time,
        upload_id=shared,
        team=shared,
        aliases=aliases,
    )


def _text(value: object) -> str:
    return value if isinstance(value, str) and value not in ("~", "null") else ""


def _time(value: object) -> str:
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", _text(value)))
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat("T", "seconds")
    except (ValueError, OverflowError):
        return ""


def _fields(block: bytes) -> dict[str, Any]:
    import yaml

    indent = _INDENT.search(block)
    own = b"".join(m[0] for m in _FIELD.finditer(block) if indent and m[1] == indent[1])
    # The base loader keeps every value a string, so that a student number keeps its zeros.
    loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(own[:_MAX_FIELD_BYTES])
    loader.yaml_constructors = {"!binary": _binary, "tag:yaml.org,2002:binary": _binary}
    try:
        fields = loader.get_single_data()
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _binary(loader: object, node: Any) -> str:
    return base64.b64decode(node.value).decode(errors="replace")


PLATFORM = Platform("gradescope", uploads)
