"""The commit that a clone is at. Git is not run: a repository's settings can start programs."""

import re

from grader.intake.tree import MB, File, Folder, Node, Refusal

_COMMIT = r"[0-9a-f]{64}|[0-9a-f]{40}"
_MAX_REF_DEPTH = 20


def commit_of(clone: Folder) -> str:
    """Empty for a folder that is not a clone, or whose HEAD cannot be followed."""
    head = _text(clone, "HEAD")
    if head.startswith("ref: "):
        ref = head.removeprefix("ref: ")
        head = _text(clone, ref) or _packed(clone, ref)
    return head if re.fullmatch(_COMMIT, head) else ""


def _packed(clone: Folder, ref: str) -> str:
    lines = (line.partition(" ") for line in _text(clone, "packed-refs").splitlines())
    return next((commit for commit, _, name in lines if name == ref), "")


def _text(clone: Folder, path: str) -> str:
    node: Node | None = clone
    try:
        for part in (".git", *path.split("/", _MAX_REF_DEPTH)):
            node = node.entries().get(part) if isinstance(node, Folder) else None
        return node.read(MB).decode(errors="replace").strip() if isinstance(node, File) else ""
    except Refusal:
        return ""
