"""From a download's uploads to one submission a student, each under a name of its own."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader.cache import digest
from grader.intake.helpers import Place, imported
from grader.intake.names import SOLVER, UNDECODED, code_stem, fold, module_name, readable
from grader.intake.search import Wanted
from grader.intake.single import read_file, read_folder
from grader.intake.source import same_code
from grader.intake.submission import Origin, Submission
from grader.intake.tree import MB, Barred, File, Folder, Node, Refusal, folder_of
from grader.lms.attempts import files_that_count, latest
from grader.lms.formats import Upload
from grader.lms.layout import may_be_work

_COMMIT = r"[0-9a-f]{64}|[0-9a-f]{40}"
_MAX_REF_DEPTH = 20
_GUESSED_NAME = (
    "the download does not say how this name is encoded. If it looks wrong, add --encoding: "
    "cp932 for Japanese, gbk or big5 for Chinese, cp949 for Korean, cp866 for Russian."
)


def read_students(
    uploads: Sequence[Upload], wanted: Wanted, up_to: Mapping[str, str]
) -> list[Submission]:
    groups: dict[tuple[str, str, str], list[Upload]] = {}
    for upload in uploads:
        key = (upload.student, upload.origin.platform, upload.origin.id)
        groups.setdefault(key, []).append(upload)
    loose = _modules([upload for upload in uploads if not upload.origin.platform])
    submissions = []
    for name, group in zip(_unique_names(list(groups)), groups.values()):
        submission = _submission(name, group, wanted, up_to.get(name, ""))
        last = latest(group)
        earlier = [upload for upload in group if upload.attempt != last.attempt]
        apart = _modules(earlier) if last.origin.platform else loose
        flags = tuple(_helpers_left_out(submission, apart, wanted)) if apart else ()
        submissions.append(replace(submission, flags=submission.flags + flags))
    return submissions


def _modules(uploads: Sequence[Upload]) -> dict[str, str]:
    return {module_name(u.name): u.node.path for u in uploads if u.node and code_stem(u.name)}


def _helpers_left_out(
    submission: Submission, apart: dict[str, str], wanted: Wanted
) -> Iterator[str]:
    """A helper may be in an earlier attempt, or lie loose where it looks like a classmate."""
    modules = {
        module[0] for text in submission.files.values() for module in imported(text) if module
    }
    for module in sorted(modules & apart.keys() - sys.stdlib_module_names):
        path, name = apart[module], f"{module}.py"
        if name not in submission.files and not wanted.provides(name):
            yield (
                f"{path} is imported, but was not handed in with this work and was not loaded. "
                "If it belongs to it, put both in overrides/."
            )


def _unique_names(keys: list[tuple[str, str, str]]) -> list[str]:
    """Every name in a clash gets a suffix, so that the bare name never changes hands."""
    names = [readable(student).strip() for student, _, _ in keys]
    while True:
        uses = Counter(map(fold, names))
        if len(uses) == len(names) and "" not in uses:
            return names
        names = [
            name if fold(name) and uses[fold(name)] == 1 else f"{name} ({digest([ascii(key)])[:6]})"
            for name, key in zip(names, keys)
        ]


def _submission(student: str, uploads: list[Upload], wanted: Wanted, up_to: str) -> Submission:
    counted = [upload for upload in uploads if upload.origin.submitted_at <= up_to or not up_to]
    last = latest(counted)
    submission = _read(student, counted, wanted)
    notes = [last.note, *submission.choices]
    if later := {upload.origin.submitted_at for upload in uploads if upload not in counted}:
        notes.insert(0, f"Left out what came after the cut-off, at {', '.join(sorted(later))}.")
    return replace(
        submission,
        origin=_origin(last, uploads, submission.origin.path),
        choices=tuple(map(readable, filter(None, notes))),
        flags=submission.flags + ((_GUESSED_NAME,) if re.search(UNDECODED, last.student) else ()),
        problem=readable(submission.problem),
    )


def _origin(last: Upload, uploads: list[Upload], path: str) -> Origin:
    has_several = len({upload.attempt for upload in uploads}) > 1
    times = {upload.origin.submitted_at for upload in uploads if upload.node and has_several}
    return replace(
        last.origin,
        id=readable(last.origin.id),
        name=readable(last.origin.name),
        email=readable(last.origin.email),
        aliases=tuple(map(readable, last.origin.aliases)),
        late=any(upload.origin.late for upload in uploads),
        attempts=() if "" in times else tuple(sorted(times)),
        commit=_commit_of(last.node) if isinstance(last.node, Folder) else "",
        path=path or (last.node.path if last.node else ""),
    )


def _read(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    """A student may be in two downloads, or have both NAME.py and NAME/. They must then agree."""
    sources: dict[str, list[Upload]] = {}
    if uploads[0].origin.platform:
        for upload in uploads:
            sources.setdefault(upload.download or "the loose files", []).append(upload)
    else:
        for upload in list(filter(may_be_work, uploads)) or uploads[:1]:
            sources[upload.node.path if upload.node else upload.entry] = [upload]
    first, *others = readings = [_read_one(student, each, wanted) for each in sources.values()]
    if not others:
        return first
    names = " and ".join(sources)
    if all(same_code(other.files, first.files) for other in others):
        return replace(first, choices=(f"{names} hold the same code.", *first.choices))
    problem = f"{names} both hold work under this name, and they differ. Only one can count."
    found: dict[str, str] = {}
    for each in readings:
        found |= each.found if each.problem else {each.origin.path: each.files[each.entry]}
    problems = filter(None, (problem, *(each.problem for each in readings)))
    return Submission(student, problem=" ".join(problems), found=found)


def _read_one(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    name, node, notes = uploads[0].name, uploads[0].node, list[str]()
    is_script = isinstance(node, File) and code_stem(name) and not wanted.provides(name)
    if not uploads[0].origin.platform and (is_script or isinstance(node, Barred)):
        assert isinstance(node, File | Barred)
        alone = Place((folder_of({}),))  # a classmate's file is never its helper
        submission = read_file(student, (name, node), alone, wanted)
    else:
        try:
            folder, notes = files_that_count(uploads, wanted)
        except Refusal as refusal:
            return Submission(student, problem=str(refusal))
        submission = read_folder(student, folder, wanted)
    if not submission.problem and not submission.files[submission.entry].strip():
        problem = f"{submission.origin.path} is empty. The {SOLVER} that has the work is needed."
        submission = replace(submission, files={}, problem=problem)
    return replace(submission, choices=(*notes, *submission.choices))


def _commit_of(clone: Folder) -> str:
    """Empty unless it is a clone. Git is not run: a repository's settings can start programs."""
    head = _git_file(clone, "HEAD")
    if head.startswith("ref: "):
        ref = head.removeprefix("ref: ")
        packed = (line.partition(" ") for line in _git_file(clone, "packed-refs").splitlines())
        head = _git_file(clone, ref) or next((at for at, _, name in packed if name == ref), "")
    return head if re.fullmatch(_COMMIT, head) else ""


def _git_file(clone: Folder, path: str) -> str:
    node: Node | None = clone
    try:
        for part in (".git", *path.split("/", _MAX_REF_DEPTH)):
            node = node.entries().get(part) if isinstance(node, Folder) else None
        return node.read(MB).decode(errors="replace").strip() if isinstance(node, File) else ""
    except Refusal:
        return ""
