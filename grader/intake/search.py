"""Which of a student's files is the solver."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from grader.intake.filenames import SOLVER, code_stem, is_archive, is_clutter, is_named_solver
from grader.intake.helpers import Program, gather
from grader.intake.limits import MAX_NESTING, Refusal
from grader.intake.reader import Reader, WholeRefusal
from grader.intake.source import has_work, same_code
from grader.intake.tree import Barred, File, Folder, Node, folder_of

_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_TOOLING = re.compile(r"check\.py|conftest\.py|setup\.py|__init__\.py|test_.*")
_MAX_LISTED = 5


class _Place(Struct, frozen=True):
    """An entry of the submission, and where the search met it."""

    name: str
    node: Node
    folder: Folder
    trail: tuple[str, ...]  # the folders and zips that it is in
    archives: int


class _Candidate(Struct, frozen=True):
    program: Program
    name: str
    trail: tuple[str, ...]
    rank: int  # 0 for solver.py or a numbered copy, 1 for solver.ipynb and the like, 2 otherwise
    has_work: bool

    @property
    def depth(self) -> int:
        return len(self.trail)


class Found(Struct, frozen=True):
    program: Program
    choices: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


class Search:
    """One search of one submission, a level at a time so that it can stop early."""

    def __init__(self, functions: Collection[str]) -> None:
        self._functions = tuple(functions)
        self._reader = Reader()
        self._candidates: list[_Candidate] = []
        self._idle: list[_Place] = []  # code under other names, with no work in it
        self._other_files: list[str] = []
        self._refusals: list[str] = []

    def find(self, root: Folder) -> Found:
        """Raises Refusal."""
        unseen = self._walk(root)
        started = [candidate for candidate in self._candidates if candidate.has_work]
        if not started and self._refusals:
            raise Refusal(self._refusals[0])
        best = _the_one(started or self._candidates or [self._lone_file()])
        self._refuse_a_stray(best)
        self._survey(unseen)
        _refuse_a_neighbour(best, self._candidates)
        passed_over = [f"Passed over: {refusal}" for refusal in self._refusals[:_MAX_LISTED]]
        choices = (*self._reason_for(best), *passed_over)
        return Found(best.program, choices, tuple(self._flags(best)))

    def _survey(self, level: list[_Place]) -> None:
        """The solver is chosen, but any other work must come to light. Limits only end the look."""
        try:
            while level:
                level = [d for p in level if not _TOOLING.fullmatch(p.name) for d in self._try(p)]
        except WholeRefusal as refusal:
            self._refusals.append(str(refusal))

    def _flags(self, best: _Candidate) -> Iterator[str]:
        if other := [c.program.path for c in self._candidates if _differs(c, best)]:
            yield f"other work was not graded: {_listed(other)}"
        if apart := [c.program.path for c in self._candidates if _is_in_a_sibling(c, best)]:
            yield f"may be several students: another folder holds {_listed(apart)}"
        if self._refusals:
            yield "some files could not be read"

    def _refuse_a_stray(self, best: _Candidate) -> None:
        """Far below an unfilled solver.py, a function of the right name may be anyone's."""
        above = [c for c in self._candidates if c.rank < best.rank == 2 and c.depth < best.depth]
        if above:
            raise Refusal(
                f"{above[0].program.path} is not filled in, and {best.program.path} may or may not "
                f"be the solver. Put the work in {SOLVER}."
            )

    def _reason_for(self, best: _Candidate) -> list[str]:
        path, helpers = best.program.path, best.program.helper_paths.values()
        rest = [c.program.path for c in self._candidates if c.program.path not in (path, *helpers)]
        if rest:
            return [f"Took {path} as the solver, and not {_listed(rest)}."]
        return [] if (best.name, best.depth) == (SOLVER, 0) else [f"Took {path} as the solver."]

    def finds_any(self, root: Folder) -> bool:
        try:
            self._walk(root)
        except Refusal:
            return True
        return bool(self._candidates or self._refusals)

    def _walk(self, root: Folder) -> list[_Place]:
        """Stops at a filled-in solver.py, and gives what was left to look at."""
        level = list(self._places(root, (), 0))
        while level:
            named = [place for place in level if _is_solver_file(place)]
            self._candidates += map(self._candidate, named)
            if any(c.has_work and c.rank < 2 for c in self._candidates):
                return [place for place in level if not _is_solver_file(place)]
            level = [deeper for p in level if not _is_solver_file(p) for deeper in self._try(p)]
        return []

    def _try(self, place: _Place) -> list[_Place]:
        """An unreadable file that is not named as the solver matters only if no solver is found."""
        try:
            return list(self._look(place))
        except WholeRefusal:
            raise
        except Refusal as refusal:
            self._refusals.append(str(refusal))
            return []

    def _look(self, place: _Place) -> Iterator[_Place]:
        name, node, trail = place.name, place.node, (*place.trail, place.name)
        if isinstance(node, Folder):
            yield from self._places(node, trail, place.archives)
        elif is_archive(name):
            if place.archives == MAX_NESTING:
                raise Refusal(f"{node.path} is over {MAX_NESTING} zips deep. Zip the files once.")
            yield from self._places(self._reader.unzip(node), trail, place.archives + 1)
        elif not code_stem(name):
            cause = f" (which {node.cause.partition('. ')[0]})" if isinstance(node, Barred) else ""
            self._other_files.append(node.path + cause)
        elif has_work(self._reader.text(name, node), self._functions):
            self._candidates.append(self._candidate(place))
        else:
            self._idle.append(place)

    def _places(self, folder: Folder, trail: tuple[str, ...], archives: int) -> Iterator[_Place]:
        if folder.flaw:
            raise WholeRefusal(folder.flaw)
        entries = self._reader.entries(folder)
        # `python -m venv .` marks the student's own folder, so its files are still looked at.
        is_environment = any(mark in entries for mark in _ENVIRONMENT_MARKS)
        for name, node in sorted(entries.items()):
            if not is_clutter(name) and not (is_environment and isinstance(node, Folder)):
                yield _Place(name, node, folder, trail, archives)

    def _candidate(self, place: _Place) -> _Candidate:
        assert not isinstance(place.node, Folder)
        program = gather(place.name, place.node, place.folder, self._reader)
        rank = 2 if not is_named_solver(place.name) else int(not place.name.lower().endswith(".py"))
        worked = any(has_work(text, self._functions) for text in program.files.values())
        return _Candidate(program, place.name, place.trail, rank, worked)

    def _lone_file(self) -> _Candidate:
        """The only code there is gets graded, so that its author hears what it lacks."""
        written = [place for place in self._idle if not _TOOLING.fullmatch(place.name)]
        if len(written) == 1:
            return self._candidate(written[0])
        found = [place.node.path for place in self._idle] + self._other_files
        if not found:
            raise Refusal(f"There are no files to grade. A {SOLVER} is needed.")
        raise Refusal(
            f"No Python file defines {' or '.join(self._functions)}; there is only "
            f"{_listed(found)}. A {SOLVER} is needed, by itself or in a .zip."
        )


def holds_solver(name: str, node: Node, functions: Collection[str]) -> bool:
    """Whether anything in the entry is meant as a solver, or may be for all that can be read."""
    return Search(functions).finds_any(folder_of({name: node}))


def _is_solver_file(place: _Place) -> bool:
    return is_named_solver(place.name) and isinstance(place.node, File | Barred)


def _the_one(candidates: list[_Candidate]) -> _Candidate:
    """The name decides, unless a rival lies nearer the top: old/solver.py must not beat hw3.py."""
    imported = {path for c in candidates for path in c.program.helper_paths.values()}
    mains = [c for c in candidates if c.rank < 2 or c.program.path not in imported] or candidates
    mains.sort(key=lambda c: (c.rank, c.depth, len(c.program.path)))
    best = mains[0]
    rivals = [
        c.program
        for c in mains
        if best.rank == 2 or c.depth < best.depth or (c.rank, c.depth) == (best.rank, best.depth)
        if c.has_work and not same_code(c.program.files, best.program.files)
    ]
    if rivals:
        raise _ambiguous([best.program, *rivals])
    return best


def _refuse_a_neighbour(best: _Candidate, candidates: list[_Candidate]) -> None:
    """chen/solver.py and dara/hw3.py may be two students in one section's folder."""
    rivals = [c for c in candidates if _is_in_a_sibling(c, best) and _differs(c, best)]
    if rivals:
        raise _ambiguous([c.program for c in (best, *rivals)])


def _is_in_a_sibling(other: _Candidate, best: _Candidate) -> bool:
    return any(ours != theirs for ours, theirs in zip(best.trail, other.trail))


def _differs(other: _Candidate, best: _Candidate) -> bool:
    return other.has_work and not {*other.program.files.values()} <= {*best.program.files.values()}


def _ambiguous(programs: list[Program]) -> Refusal:
    return Refusal(
        f"The solver could be any of {_listed([program.path for program in programs])}. Keep only "
        f"one, as {SOLVER}; if they are by several students, each needs a submission of their own."
    )


def _listed(paths: list[str]) -> str:
    more = f" and {len(paths) - _MAX_LISTED:,} more" if len(paths) > _MAX_LISTED else ""
    return ", ".join(paths[:_MAX_LISTED]) + more
