"""From all that one student uploaded to the files that count."""

from collections.abc import Sequence
from contextlib import suppress

from grader.intake.helpers import imported
from grader.intake.names import code_stem, is_named_solver, module_name
from grader.intake.reader import Reader
from grader.intake.search import Wanted, holds_solver
from grader.intake.tree import Entries, File, Folder, Node, Refusal, combine, folder_of
from grader.lms.formats import Upload


def latest(uploads: Sequence[Upload]) -> Upload:
    return max(uploads, key=lambda upload: upload.origin.submitted_at)


def files_that_count(uploads: Sequence[Upload], wanted: Wanted) -> tuple[Folder, list[str]]:
    """The files, and a sentence if there were attempts to choose from. Raises Refusal."""
    attempts = _in_order(uploads)
    if len(attempts) == 1:
        return _folder(uploads), []
    last = latest(uploads)
    time = last.origin.submitted_at
    if not last.adds_to_earlier:
        _refuse_an_empty_last(attempts)
        return _folder(attempts[-1]), [f"Took the latest of {len(attempts)} attempts, at {time}."]
    entries: Entries = {}
    for attempt in attempts:
        entries = _updated(entries, _folder(attempt).entries(), wanted)
    note = f"Took the latest of each file from {len(attempts)} uploads, the last at {time}."
    return folder_of(entries), [note]


def _refuse_an_empty_last(attempts: list[list[Upload]]) -> None:
    filled = [attempt for attempt in attempts if any(upload.node for upload in attempt)]
    if filled and filled[-1] is not attempts[-1]:
        last, earlier = (attempt[0].origin.submitted_at for attempt in (attempts[-1], filled[-1]))
        raise Refusal(
            f"The latest attempt, at {last}, has no files, but an earlier attempt, at {earlier}, "
            "has some. Staff can grade those as an override."
        )


def _in_order(uploads: Sequence[Upload]) -> list[list[Upload]]:
    attempts: dict[str, list[Upload]] = {}
    for upload in sorted(uploads, key=lambda upload: upload.origin.submitted_at):
        attempts.setdefault(upload.attempt, []).append(upload)
    times = {attempt[0].origin.submitted_at for attempt in attempts.values()} - {""}
    if len(attempts) > max(1, len(times)):
        names = "; ".join(attempts)
        raise Refusal(f"It is not clear which attempt is the latest: {names}. Keep only that one.")
    return list(attempts.values())


def _folder(attempt: Sequence[Upload]) -> Folder:
    named: list[tuple[str, Node]] = []
    for upload in attempt:
        node = upload.node
        if isinstance(node, Folder) and node.flaw:
            raise Refusal(node.flaw)
        if isinstance(node, Folder) and not upload.name:
            named += node.entries().items()
        elif node is not None:
            named.append((upload.name or upload.entry, node))
    return folder_of(combine(named))


def _updated(old: Entries, new: Entries, wanted: Wanted) -> Entries:
    """A new file replaces its earlier copies, and a new solver replaces any earlier solver."""
    replaced = {module_name(name) or name for name in new}
    kept = {name: node for name, node in old.items() if (module_name(name) or name) not in replaced}
    holders = {n: node for n, node in {**kept, **new}.items() if holds_solver(n, node, wanted)}
    helpers = _imported_by(holders)
    solvers = {n for n in holders if is_named_solver(n) or (module_name(n) or n) not in helpers}
    if not solvers.isdisjoint(new):
        kept = {name: node for name, node in kept.items() if name not in solvers}
    return {**kept, **new}


def _imported_by(entries: Entries) -> set[str]:
    reader, names = Reader(), set[str]()
    for name, node in entries.items():
        if isinstance(node, File) and code_stem(name):
            with suppress(Refusal):  # the search reports it, if it matters
                names.update(
                    part for module in imported(reader.source(name, node).text) for part in module
                )
    return names
