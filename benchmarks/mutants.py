"""Mutation-tests the bank: every small edit of the reference that changes an answer on some maze
must lose points on the public cases.

    python benchmarks/mutants.py
"""

import ast
import copy
import sys
from collections.abc import Iterator
from itertools import combinations, product

from grader.course.bank import Case, Exercise
from grader.course.folder import Course
from grader.course.locate import builtin_root
from grader.engine.grader import Grader
from grader.engine.lanes import in_lanes
from grader.engine.reference import Reference
from grader.engine.trial import Trial
from grader.intake.submission import Submission
from grader.mazes.generate import Dice, Shape, generate
from grader.sandbox.remote import Options

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Mult: [ast.Add],
    ast.USub: [ast.UAdd],
    ast.And: [ast.Or],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.NotEq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.NotIn: [ast.In],
}
LOOK_ALIKES = (
    ("row", "col"),
    ("down", "right"),
    ("start", "end", "here", "cell"),
    ("stack", "visited"),
    ("frontier", "came_from"),
)
METHODS = {"popleft": "pop", "append": "appendleft"}


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    yield from (other() for other in OPERATORS.get(type(node), ()))
    match node:
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(id=name, ctx=ast.Load()):
            others = (other for names in LOOK_ALIKES if name in names for other in names)
            yield from (ast.Name(other, ast.Load()) for other in others if other != name)
        case ast.Attribute(value=value, attr=name) if name in METHODS:
            yield ast.Attribute(value, METHODS[name], ast.Load())
        case ast.Subscript(value=value):
            yield value
        case ast.BoolOp(op=op, values=values):
            for index in range(len(values)):
                yield ast.BoolOp(op, values[:index] + values[index + 1 :])
        case ast.Compare(left=left, ops=[low, high], comparators=[middle, right]):
            yield from (ast.Compare(left, [low], [middle]), ast.Compare(middle, [high], [right]))
        case ast.List(elts=[_, _, _, _] as moves):
            for a, b in combinations(range(4), 2):
                order = [{a: b, b: a}.get(index, index) for index in range(4)]
                yield ast.List([moves[index] for index in order], ast.Load())
        case ast.If(body=body):
            yield from (ast.If(ast.Constant(always), body, []) for always in (True, False))
        case ast.Break():
            yield ast.Continue()
    if isinstance(node, ast.Expr | ast.Assign | ast.Return | ast.Break):
        yield ast.Pass()


def mutants(source: str) -> Iterator[tuple[str, str]]:
    tree = ast.parse(source)
    for parent in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(parent)):
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(children):
                if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                    for new in replacements(child):
                        edited = [*children[:index], copy.copy(new), *children[index + 1 :]]
                        setattr(parent, field, edited if isinstance(value, list) else new)
                        line = getattr(child, "lineno", getattr(parent, "lineno", 0))
                        yield f"line {line}: {ast.unparse(parent)[:90]!r}", ast.unparse(tree)
                        setattr(parent, field, value)


def witnesses(grader: Grader, course: Course) -> dict[str, list[Case]]:
    """Thousands of other mazes, to tell an edit that changes nothing from one that survives."""
    dice, sides = Dice("mutants"), range(1, 10)
    ends = ("far", "random", "adjacent", "same", "cut-off", "wall")
    kinds = product(("rooms", "loops", "perfect"), product(sides, sides), (False, True), ends)
    mazes = [maze for kind in kinds if (maze := generate(Shape(*kind), dice))]
    reference = Reference(course, grader.sandbox)
    with reference.session:
        return {
            folder.name: reference.solve(folder, [Case("", m, folder.takes_end) for m in mazes])
            for folder in course.exercises
        }


def main() -> int:
    course = Course(builtin_root())
    with Grader(course, for_many=True) as grader:
        others = witnesses(grader, course)

        def passes(trial: Trial, exercise: Exercise, cases: list[Case], seconds: float) -> bool:
            judgements = trial.run(exercise, exercise.check, cases, Options(seconds))
            return all(each.verdict == "passed" for each in judgements)

        def fate(trial: Trial, exercise: Exercise) -> str:
            if not all(passes(trial, exercise, g.public, g.seconds) for g in exercise.groups):
                return "caught"
            return "harmless" if passes(trial, exercise, others[exercise.name], 1) else "survived"

        def work(own: Grader, mutant: tuple[str, str]) -> set[str]:
            submission = Submission("mutant", {"solver.py": mutant[1]})
            return own.try_out(submission, lambda t: {fate(t, e) for e in own.bank.exercises})

        edits = list(mutants((course.reference / "solver.py").read_text("utf-8")))
        fates = {"survived": 0, "caught": 0, "harmless": 0}
        for (edit, _), found in in_lanes(grader, edits, work, None):
            fates[next(each for each in fates if each in found)] += 1
            if "survived" in found:
                print("Survived:", edit)
    print(f"{len(edits)} edits, {len(others['dfs-path'])} witness mazes: {fates}")
    return bool(fates["survived"])


if __name__ == "__main__":
    sys.exit(main())
