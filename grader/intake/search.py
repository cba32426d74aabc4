"""Which of a student's files is the solver."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from grader.intake import names
from grader.intake.helpers import Place, Program, gather
from grader.intake.names import SOLVER, is_named_solver
from grader.intake.reader import Reader, WholeRefusal
from grader.intake.source import has_work, same_code, without_remarks
from grader.intake.tree import Barred, File, Folder, Node, Refusal, folder_of
from grader.text import listed

MAX_NESTING = 3  # archives inside archives
OVERRIDE = "If that is what should count, put it in overrides/."

_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_TOOLING = re.compile(r"check\.py|conftest\.py|setup\.py|__init__\.py|test_.*")
_NEVER_WORK = re.compile(r".*\.(md|ini|toml|ya?ml|cfg|json|csv|log|lock)|licen[cs]e.*", re.I)
_FILE_IN_A_STRING = re.compile(r"""["'/\\]([^"'/\\\n]{1,80}\.\w{1,6})(?=["'])""")
_DEMO_DATA = re.compile(r".*(maze|test|example|sample|input|log|out).*(?<!\.py)", re.I)
_MAX_LISTED = 5
# How good a claim a file's name gives it, best first.
_SOLVER_PY, _SOLVER_OTHERWISE, _OTHER_NAME = range(3)


class Wanted(Struct, frozen=True):
    """What the course says of the files that it is looking for."""

    functions: tuple[str, ...]  # or classes, or methods; none for a program that reads stdin
    provided: frozenset[str]  # the files that it hands out and does not take back

    @classmethod
    def of(cls, functions: Collection[str], provided: Collection[str] = ()) -> "Wanted":
        methods = (function.rpartition(".")[2] for function in functions if function)
        return cls(tuple(dict.fromkeys(methods)), frozenset(provided))

    def provides(self, name: str) -> bool:
        """Whatever an LMS has added to the name."""
        theirs = (path.rpartition("/")[2] for path in self.provided)
        return _original(name) in map(_original, theirs) and not is_named_solver(name)


class Found(Struct, frozen=True):
    program: Program
    choices: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    unloaded: tuple[str, ...] = ()  # files that the code asks for, and will not find


class _Entry(Struct, frozen=True):
    name: str
    node: Node
    place: Place
    archives: int  # that it lies inside


class _Candidate(Struct, frozen=True):
    program: Program
    name: str
    trail: tuple[str, ...]
    has_work: bool

    @property
    def rank(self) -> int:
        if not is_named_solver(self.name):
            return _OTHER_NAME
        return _SOLVER_PY if self.name.lower().endswith(".py") else _SOLVER_OTHERWISE

    @property
    def depth(self) -> int:
        return len(self.trail)


def find_solver(root: Folder, wanted: Wanted) -> Found:
    """Raises Refusal."""
    return _Search(wanted).find(root)


def holds_solver(name: str, node: Node, wanted: Wanted) -> bool:
    """Whether anything in the entry is meant as a solver, or may be for all that can be read."""
    return _Search(wanted).finds_any(folder_of({name: node}))


class _Search:
    """One search of one submission, a level at a time so that it can stop early."""

    def __init__(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self._reader = Reader()
        self._candidates: list[_Candidate] = []
        self._others: list[_Entry] = []  # every other file
        self._refusals: list[str] = []

    def find(self, root: Folder) -> Found:
        unseen = self._walk(root)
        started = [candidate for candidate in self._candidates if candidate.has_work]
        if not started and self._refusals:
            raise Refusal(self._refusals[0])
        best = _the_one(started or self._candidates or [self._lone_file()])
        self._refuse_a_stray(best)
        self._survey(unseen)
        _refuse_a_neighbour(best, self._candidates)
        skipped = [f"Skipped: {refusal}" for refusal in self._refusals[:_MAX_LISTED]]
        choices = (*self._reason_for(best), *skipped)
        return Found(best.program, choices, tuple(self._flags(best)), self._unloaded(best.program))

    def finds_any(self, root: Folder) -> bool:
        try:
            self._walk(root)
        except Refusal:
            return True
        return bool(self._candidates or self._refusals)

    def _walk(self, root: Folder) -> list[_Entry]:
        """Stops at a filled-in solver.py, and gives what was left to look at."""
        level = list(self._entries(Place((root,)), 0))
        while level:
            self._candidates += map(self._candidate, filter(_is_solver_file, level))
            rest = [entry for entry in level if not _is_solver_file(entry)]
            if any(c.has_work and c.rank != _OTHER_NAME for c in self._candidates):
                return rest
            level = [deeper for entry in rest for deeper in self._try(entry)]
        return []

    def _survey(self, level: list[_Entry]) -> None:
        """The solver is chosen, but any other work must come to light. Limits only end the look."""
        try:
            while level:
                self._others += [entry for entry in level if _TOOLING.fullmatch(entry.name)]
                level = [d for e in level if not _TOOLING.fullmatch(e.name) for d in self._try(e)]
        except WholeRefusal as refusal:
            self._refusals.append(str(refusal))

    def _try(self, entry: _Entry) -> list[_Entry]:
        """An unreadable file that is not named as the solver matters only if no solver is found."""
        try:
            return self._look(entry)
        except WholeRefusal:
            raise
        except Refusal as refusal:
            self._refusals.append(str(refusal))
            return []

    def _look(self, entry: _Entry) -> list[_Entry]:
        """Notes a file, or gives what is inside a folder or a zip."""
        name, node, archives = entry.name, entry.node, entry.archives
        if not isinstance(node, Folder) and names.is_archive(name):
            if not names.is_zip(name):
                raise Refusal(f"{node.path} is an archive that is not opened. A .zip is needed.")
            if archives == MAX_NESTING:
                raise Refusal(f"{node.path} is over {MAX_NESTING} zips deep. Zip the files once.")
            node, archives = self._reader.unzip(node), archives + 1
        if isinstance(node, Folder):
            inside = Place((*entry.place.folders, node), (*entry.place.trail, name))
            return list(self._entries(inside, archives))
        if names.code_stem(name) and self._has_work(entry, node):
            self._candidates.append(self._candidate(entry))
        else:
            self._others.append(entry)
        return []

    def _has_work(self, entry: _Entry, file: File | Barred) -> bool:
        if self._wanted.functions:
            return has_work(self._reader.source(entry.name, file).text, self._wanted.functions)
        # A program's main file may leave its reading and printing to a helper.
        return not _TOOLING.fullmatch(entry.name) and self._candidate(entry).has_work

    def _entries(self, place: Place, archives: int) -> Iterator[_Entry]:
        folder = place.folders[-1]
        if folder.flaw:
            raise WholeRefusal(folder.flaw)
        entries = self._reader.entries(folder)
        # `python -m venv .` marks the student's own folder, so its files are still looked at.
        is_environment = any(mark in entries for mark in _ENVIRONMENT_MARKS)
        for name, node in sorted(entries.items()):
            is_theirs = is_environment if isinstance(node, Folder) else self._wanted.provides(name)
            if not is_theirs and not names.is_clutter(name):
                yield _Entry(name, node, place, archives)

    def _candidate(self, entry: _Entry) -> _Candidate:
        assert not isinstance(entry.node, Folder)
        program = gather((entry.name, entry.node), entry.place, self._reader, self._wanted.provided)
        texts = list(program.files.values())
        if not self._wanted.functions:  # one file may read, and another print
            texts = ["\n".join(texts)]
        worked = any(has_work(text, self._wanted.functions) for text in texts)
        return _Candidate(program, entry.name, entry.place.trail, worked)

    def _lone_file(self) -> _Candidate:
        """The only code there is gets graded, so that its author hears what it lacks."""
        code = [entry for entry in self._others if names.code_stem(entry.name)]
        written = [entry for entry in code if not _TOOLING.fullmatch(entry.name)]
        if len(written) == 1:
            return self._candidate(written[0])
        if not self._others:
            raise Refusal(f"There are no files to grade. A {SOLVER} is needed.")
        functions = " or ".join(self._wanted.functions)
        raise Refusal(
            f"No Python file {f'defines {functions}' if functions else 'reads input and prints'}; "
            f"there is only {listed([_described(e.node) for e in self._others], _MAX_LISTED)}. "
            f"A {SOLVER} is needed, by itself or in a .zip."
        )

    def _refuse_a_stray(self, best: _Candidate) -> None:
        """Far below an unfilled solver.py, a function of the right name may be anyone's."""
        above = [c for c in self._candidates if c.rank != _OTHER_NAME and c.depth < best.depth]
        if above and best.rank == _OTHER_NAME:
            raise Refusal(
                f"{above[0].program.path} is not filled in, and {best.program.path} may or may not "
                f"be the solver. Put the work in {SOLVER}."
            )

    def _reason_for(self, best: _Candidate) -> list[str]:
        path, taken = best.program.path, best.program.paths.values()
        if rest := [c.program.path for c in self._candidates if c.program.path not in taken]:
            return [f"Took {path} as the solver, and not {listed(rest, _MAX_LISTED)}."]
        return [] if (best.name, best.depth) == (SOLVER, 0) else [f"Took {path} as the solver."]

    def _flags(self, best: _Candidate) -> Iterator[str]:
        if other := [c.program.path for c in self._candidates if _differs(c, best)]:
            yield f"other work was not graded: {listed(other, _MAX_LISTED)}. {OVERRIDE}"
        if apart := [c.program.path for c in self._candidates if _is_in_a_sibling(c, best)]:
            yield (
                f"may be several students: another folder holds {listed(apart, _MAX_LISTED)}. "
                "If so, give each a folder of their own among the submissions."
            )
        if self._refusals:
            yield f"some files could not be read: {self._refusals[0]}"
        unread = [
            entry.node.path
            for entry in self._others
            if not _TOOLING.fullmatch(entry.name) and not _NEVER_WORK.fullmatch(entry.name)
            if entry.node.path not in best.program.paths.values()
        ]
        if unread and not best.has_work:
            yield (
                f"{best.program.path} is not filled in, and the work may be in "
                f"{listed(unread, _MAX_LISTED)}. {OVERRIDE}"
            )

    def _unloaded(self, program: Program) -> tuple[str, ...]:
        """Files that are imported from where no import looks, or that the code opens by name."""
        if not self._others and len(self._candidates) == 1:
            return ()
        code = "\n".join(map(without_remarks, program.files.values()))
        opened = {n for n in _FILE_IN_A_STRING.findall(code) if not _DEMO_DATA.fullmatch(n)}
        asked_for = {_original(name) for name in opened}
        for module in program.missing:  # an editor may have saved it as .txt, or with no suffix
            asked_for |= {module.lower() + suffix for suffix in (".py", ".txt", "")}
        files = {e.node.path: e.name for e in self._others if not isinstance(e.node, Folder)}
        files |= {candidate.program.path: candidate.name for candidate in self._candidates}
        files.pop(program.path, None)
        return tuple(path for path, name in files.items() if _original(name) in asked_for)


def _original(name: str) -> str:
    """The same for a file and for any renamed copy of it."""
    return (f"{module}.py" if (module := names.module_name(name)) else name).lower()


def _described(node: Node) -> str:
    cause = f" (which {node.cause.partition('. ')[0]})" if isinstance(node, Barred) else ""
    return node.path + cause


def _is_solver_file(entry: _Entry) -> bool:
    return is_named_solver(entry.name) and not isinstance(entry.node, Folder)


def _the_one(candidates: list[_Candidate]) -> _Candidate:
    """The name decides, unless a rival lies nearer the top: old/solver.py must not beat hw3.py."""
    helpers = {path for c in candidates for path in list(c.program.paths.values())[1:]}
    mains = [c for c in candidates if c.rank != _OTHER_NAME or c.program.path not in helpers]
    mains = sorted(mains or candidates, key=lambda c: (c.rank, c.depth, len(c.program.path)))
    best = mains[0]

    def has_a_claim(other: _Candidate) -> bool:
        is_level = (other.rank, other.depth) == (best.rank, best.depth)
        return best.rank == _OTHER_NAME or other.depth < best.depth or is_level

    differing = [c for c in mains if not same_code(c.program.files, best.program.files)]
    if rivals := [c for c in differing if c.has_work and has_a_claim(c)]:
        raise _ambiguous([best, *rivals])
    return best


def _refuse_a_neighbour(best: _Candidate, candidates: list[_Candidate]) -> None:
    """chen/solver.py and dara/hw3.py may be two students."""
    if rivals := [c for c in candidates if _is_in_a_sibling(c, best) and _differs(c, best)]:
        raise _ambiguous([best, *rivals])


def _is_in_a_sibling(other: _Candidate, best: _Candidate) -> bool:
    return any(ours != theirs for ours, theirs in zip(best.trail, other.trail))


def _differs(other: _Candidate, best: _Candidate) -> bool:
    return other.has_work and not {*other.program.files.values()} <= {*best.program.files.values()}


def _ambiguous(candidates: list[_Candidate]) -> Refusal:
    paths = listed([candidate.program.path for candidate in candidates], _MAX_LISTED)
    return Refusal(
        f"The solver could be any of {paths}. Keep only one, as {SOLVER}; if they are by several "
        "students, each needs a submission of their own."
    )
