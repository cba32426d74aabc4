"""Mutation-tests a course's bank: every small edit of a right solver that changes an answer on some
maze must lose points on the public cases. Names the fewest mazes that would catch the survivors.

    python benchmarks/mutants.py [--course DIR] [--exercise NAME] [SOLVER.py ...]

The edits run in this process, with no sandbox, so use it on your own courses only.
"""

import argparse
import ast
import copy
import gc
import io
import resource
import signal
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import combinations, product
from pathlib import Path
from threading import Condition
from types import FrameType, ModuleType, SimpleNamespace
from unittest.mock import patch

from msgspec.structs import replace

from grader.course.bank import Bank, Case, Exercise, Group
from grader.course.folder import Course
from grader.course.locate import builtin_root
from grader.course.marks import NO_MARKS
from grader.grading.prepare import load_bank, open_sandbox
from grader.judge.checks import CHECKS, Fault
from grader.judge.verdict import judge
from grader.mazes.generate import Dice, Shape, generate
from grader.mazes.maze import OPEN, PLAIN, WALL, Maze
from grader.sandbox.outcome import Answered
from grader.worker.answers import AnswerTooLarge, encode_answer

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.USub: [ast.UAdd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq, ast.Eq],
    ast.LtE: [ast.Lt, ast.GtE, ast.NotEq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE, ast.Is],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt, ast.IsNot],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
METHODS = {"popleft": "pop", "append": "appendleft", "appendleft": "append"}
TINY_AREA, TINY_SECONDS = 16, 0.02  # only an endless loop takes that long on so few cells
WITNESS_SECONDS = 3
SECRETS, HIDDEN_AREA = 40, 400  # for hidden cases as witnesses
WAIT_SECONDS = 0.05  # by the clock: how often to look for an edit that waits on an empty Queue


def replacements(node: ast.AST, variables: list[str]) -> Iterator[ast.AST]:
    yield from (other() for other in OPERATORS.get(type(node), ()))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(id=name, ctx=context) if name in variables:
            yield from (ast.Name(other, context) for other in variables if other != name)
        case ast.Attribute(value=value, attr=name) if name in METHODS:
            yield ast.Attribute(value, METHODS[name], ast.Load())
        case ast.Subscript(value=value, ctx=ast.Load()) | ast.UnaryOp(op=ast.Not(), operand=value):
            yield value
        case ast.Subscript(value=ast.Subscript(value=matrix, slice=row), slice=col):
            # A mark put on the wrong cell takes two wrong variables at once.
            for names in (("r", "c"), ("row", "col")):
                if {*names} <= {*variables}:
                    row, col = (ast.Name(name, ast.Load()) for name in names)
                    yield ast.Subscript(ast.Subscript(matrix, row, ast.Load()), col, ast.Store())
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.BoolOp(op=op, values=values):
            for index in range(len(values)):
                rest = values[:index] + values[index + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.Compare(left=left, ops=[low, high], comparators=[middle, right]):
            yield from (ast.Compare(left, [low], [middle]), ast.Compare(middle, [high], [right]))
        case ast.List(elts=[_, _, _, _] as moves):
            for a, b in combinations(range(4), 2):
                order = [{a: b, b: a}.get(index, index) for index in range(4)]
                yield ast.List([moves[index] for index in order], ast.Load())
        case ast.If(body=body, orelse=orelse):
            yield from (ast.If(ast.Constant(always), body, orelse) for always in (True, False))
        case ast.comprehension(ifs=[_, *_]):
            yield ast.comprehension(node.target, node.iter, [], False)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break):
        yield ast.Pass()


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def variables_of(definition: ast.AST) -> list[str]:
    nodes = list(ast.walk(definition))
    stored = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return sorted({*stored, *(node.arg for node in nodes if isinstance(node, ast.arg))})


def needed_by(exercise: Exercise, source: str) -> str:
    """The function and what it uses, so that a helper shared by many solvers is edited once."""
    if not exercise.function:
        return ast.unparse(ast.parse(source))
    body, names, kept = ast.parse(source).body, {exercise.function}, set()

    def defines(node: ast.stmt) -> set[str]:
        if isinstance(node, ast.Import | ast.ImportFrom):
            return {alias.asname or alias.name for alias in node.names}
        if isinstance(node, ast.Assign):
            return names_in(node.targets[0])
        return {getattr(node, "name", "")}

    while new := {node for node in body if defines(node) & names} - kept:
        kept |= new
        names = names.union(*map(names_in, new))
    return ast.unparse(ast.Module([node for node in body if node in kept], []))


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each edited source, and the line that differs."""
    tree = ast.parse(source)
    top_level = ast.Module([each for each in tree.body if not hasattr(each, "name")], [])
    for statement in tree.body:
        variables = variables_of(statement if hasattr(statement, "name") else top_level)
        for parent in list(ast.walk(statement)):
            for field, value in list(ast.iter_fields(parent)):
                children = value if isinstance(value, list) else [value]
                for index, child in enumerate(children):
                    if not isinstance(child, ast.AST) or field in ("annotation", "returns"):
                        continue
                    for new in replacements(child, variables):
                        edited = [*children[:index], copy.copy(new), *children[index + 1 :]]
                        setattr(parent, field, edited if isinstance(value, list) else new)
                        text = ast.unparse(tree)
                        setattr(parent, field, value)
                        for before, after in zip(source.splitlines(), text.splitlines()):
                            if before != after:
                                yield text, f"{before.strip()}  ->  {after.strip()}"
                                break


class OutOfTime(BaseException):
    pass


def out_of_time(*_: object) -> None:
    raise OutOfTime


def out_of_time_if_waiting(_: int, frame: FrameType) -> None:
    if frame.f_code is Condition.wait.__code__:
        raise OutOfTime


def module(name: str, source: str) -> ModuleType:
    loaded = ModuleType(name)
    exec(compile(source, name, "exec"), vars(loaded))
    return loaded


class Solver:
    """Each call gets fresh globals, as in a worker."""

    def __init__(self, source: str, exercise: Exercise) -> None:
        body = ast.parse(source).body
        # Imports and named tuples are slow to run and hold no state.
        imports = ast.Import | ast.ImportFrom
        once = [node for node in body if isinstance(node, imports) or vars(node).get("bases")]
        once = once if exercise.function else []
        self.globals = {"__name__": "solver", "print": lambda *_, **__: None}
        exec(compile(ast.Module(once, []), "solver.py", "exec"), self.globals)
        self.code = compile(ast.Module([n for n in body if n not in once], []), "solver.py", "exec")
        self.exercise = exercise
        self.call_py = module("call", exercise.call_source)
        self.check_py = module("check", exercise.check_source)

    def run(self, case: Case, seconds: float) -> Answered | None:
        """None if it crashes or takes too long."""
        asked = []
        with suppress(Exception, SystemExit, OutOfTime, AnswerTooLarge):
            try:
                signal.setitimer(signal.ITIMER_PROF, seconds)
                answer = encode_answer(self._call(case, asked), 1 << 22)
                return Answered(answer.encode(), asked=tuple(asked))
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        return None

    def fails(self, case: Case, group: Group | None = None, *, patiently: bool = False) -> bool:
        seconds = group.seconds if group else WITNESS_SECONDS
        is_tiny = case.cells <= TINY_AREA and not patiently
        outcome = self.run(case, TINY_SECONDS if is_tiny else seconds)
        if outcome is None:
            return True
        if outcome.answer == case.answer and not outcome.asked:
            return False

        def custom(_, expected, got):
            return self.check_py.check(case.args, expected, got) and Fault("custom", "")

        name, marks = (group.check, group.marks) if group else (self.exercise.check, NO_MARKS)
        check = CHECKS.get((self.exercise.answer, name), custom)
        return judge(self.exercise, check, case, outcome, marks).verdict != "passed"

    def _call(self, case: Case, asked: list) -> object:
        def successors(cell):
            asked.append(tuple(cell))
            return case.successors(asked[-1])

        names, given = dict(self.globals), case.named
        if self.exercise.serves_successors:
            given["successors"] = successors
        if self.exercise.function:
            exec(self.code, names)
        if not self.exercise.call_source:
            return names[self.exercise.function](*given.values())
        given = SimpleNamespace(**given, run_program=self._run_program)
        return self.call_py.call(SimpleNamespace(**names), given)

    def _run_program(self, text: str, **_: object) -> str:
        stdin, printed = io.TextIOWrapper(io.BytesIO(text.encode())), io.StringIO()
        with patch.object(sys, "stdin", stdin), redirect_stdout(printed), suppress(SystemExit):
            exec(self.code, {"__name__": "__main__"})
        return printed.getvalue()


def other_mazes(largest_room: int) -> Iterator[Maze]:
    """Every maze up to 3x3, with every start and end, and then thousands up to 8x8."""
    for height, width in product((1, 2, 3), repeat=2):
        cells = list(product(range(height), range(width)))
        for rows in product(map(bytes, product((OPEN, WALL), repeat=width)), repeat=height):
            starts = [(row, col) for row, col in cells if rows[row][col] == OPEN]
            yield from (Maze(rows, start, end) for start, end in product(starts, cells))
    dice, sides = Dice("mutants"), range(2, 9)
    ends = ("far", "far", "random", "random", "random", "random", "adjacent", "cut-off", "wall")
    layouts = ("rooms", "rooms", "rooms", "loops", "perfect")
    for shape in product(layouts, product(sides, sides), (False, False, True), ends):
        layout, (height, width), border, _ = shape
        room = (height - 2 * border) * (width - 2 * border) if layout == "rooms" else 0
        if room <= largest_room and (maze := generate(Shape(*shape), dice)):
            yield maze


def witnesses(exercise: Exercise, reference: Solver, banks: list[Bank]) -> list[Case]:
    """They tell an edit that changes nothing from one that the bank misses."""
    hidden = (
        case
        for bank in banks
        for each, _, case in bank.cases()
        if each.name == exercise.name and case.hidden and case.cells <= HIDDEN_AREA
    )
    cases = [*exercise.tiny, *hidden]
    public = (case for group in exercise.groups for case in group.public)
    least = min(public, key=lambda case: case.cells)
    if least.maze.size == (1, 1) and least.maze.rules == PLAIN and not least.data:
        # It promises neither a border nor a size, so any maze is a fair question.
        # Where one path is asked for, a right search may unmark cells, in exponential time.
        mazes = other_mazes(25 if (exercise.answer, exercise.check) == ("path", "exact") else 64)
        mazes = (m if least.takes_end else replace(m, end=m.start) for m in mazes)
        others = (replace(least, maze=maze) for maze in mazes)
        cases += (replace(case, answer=reference.run(case, 10).answer) for case in others)
    return list({(case.maze, case.data): case for case in cases}.values())


def cover(survivors: list[set[int]], cases: list[Case]) -> Iterator[tuple[Case, int]]:
    """Greedily, the maze that most survivors fail; of those, the smallest."""
    while survivors:
        kills = Counter(index for failed in survivors for index in failed)
        best = max(kills, key=lambda index: (kills[index], -cases[index].cells))
        yield cases[best], kills[best]
        survivors = [failed for failed in survivors if best not in failed]


def examine(exercise: Exercise, sources: dict[str, str], others: list[Case]) -> int:
    """Prints the survivors, and returns how many there are."""
    public = [(case, group) for group in exercise.groups for case in group.public]
    public.sort(key=lambda each: each[0].cells)
    styles = {needed_by(exercise, text): name for name, text in sources.items()}
    styles.pop("", None)  # of a solver for other exercises
    caught, harmless, survivors = 0, 0, []
    gc.freeze()
    for style, name in styles.items():
        if any(Solver(style, exercise).fails(*each) for each in public):
            sys.exit(f"{name} fails {exercise.name} before any edit.")
        for source, edit in dict(mutants(style)).items():
            gc.collect()
            try:
                solver = Solver(source, exercise)
            except Exception:
                continue  # not Python, such as a `break` outside a loop
            if any(solver.fails(*each) for each in public):
                caught += 1
                continue
            failed = {index for index, case in enumerate(others) if solver.fails(case)}
            if any(solver.fails(others[index], patiently=True) for index in failed):
                survivors.append(failed)
                print(f"Survived in {name}: {edit}", flush=True)
            else:
                harmless += 1
    for case, kills in cover(survivors, others):
        maze, values = case.maze, {k: v for k, v in case.named.items() if k != "maze"}
        drawn = f"{'/'.join(maze.drawing())} from {maze.start} to {maze.end}" if maze.rows else ""
        print(f"Add this case, which catches {kills}: {drawn} {values}")
    print(
        f"{exercise.name}: {len(styles)} styles, {caught} edits caught, {len(survivors)} survived, "
        f"{harmless} change no answer on {len(others)} other cases",
        flush=True,
    )
    return len(survivors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n\n")[0])
    parser.add_argument("solvers", nargs="*", type=Path, help="else the course's right solvers")
    parser.add_argument("--course", type=Path, default=builtin_root())
    parser.add_argument("--exercise")
    options = parser.parse_args()
    course = Course(options.course.resolve())
    with open_sandbox("auto", course) as sandbox:
        banks = [load_bank(course, sandbox, f"mutants-{n}", hints=False) for n in range(SECRETS)]
    reference = course.reference / "solver.py"
    paths = options.solvers or [reference, *sorted(course.reference.glob("accepted/*.py"))]
    sources = {path.name: course.read(path) for path in paths}
    for path, text in course.provided.items():
        sys.modules[Path(path).stem] = module(Path(path).stem, text)
    signal.signal(signal.SIGPROF, out_of_time)
    signal.signal(signal.SIGALRM, out_of_time_if_waiting)
    signal.setitimer(signal.ITIMER_REAL, WAIT_SECONDS, WAIT_SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    sys.setrecursionlimit(20_000)
    warnings.simplefilter("ignore", SyntaxWarning)
    gc.disable()  # a collection in the middle of a call would look like an endless loop
    survivors = 0
    for exercise in banks[0].only(options.exercise).exercises:
        right = Solver(needed_by(exercise, course.read(reference)), exercise)
        survivors += examine(exercise, sources, witnesses(exercise, right, banks))
    signal.setitimer(signal.ITIMER_REAL, 0)
    return bool(survivors)


if __name__ == "__main__":
    sys.exit(main())
