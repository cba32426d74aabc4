"""`mazegrade verify`."""

from argparse import Namespace
from functools import partial

from grader.cache import write_atomically
from grader.course.bank import Bank
from grader.course.folder import new_secret
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank, open_sandbox
from grader.publish.tasks import read_tasks
from grader.report.data import listing
from grader.report.failure import wrap
from grader.result import GroupResult
from grader.text import count, listed, one_line
from grader.verify.bank import case_problems, check_problems, file_problems, unused_mazes
from grader.verify.solvers import Finding, examine, solvers_of

from .console import progress, show
from .courses import find_full_course


def run(options: Namespace) -> int:
    course = find_full_course(options)
    secrets = [course.secret or new_secret(), *(new_secret() for _ in range(options.secrets - 1))]
    with open_sandbox(options.sandbox, course, for_many=True) as sandbox:
        bank = load_bank(course, sandbox)
        banks = [load_bank(course, sandbox, secret) for secret in secrets]
        if options.save:
            content = all_fingerprints(course, bank, sandbox)
            write_atomically(course.root / FINGERPRINTS, content)
        problems = [*file_problems(course), *case_problems(banks)]
        problems += check_problems(banks[0], sandbox)
        problems += [
            each for task in read_tasks(course, bank, sandbox).values() for each in task.problems
        ]
        solvers = list(solvers_of(course, bank))
        work = in_parallel(sandbox, solvers, partial(examine, banks=banks), options.jobs)
        found = {solver.name: each for solver, each in progress(work, len(solvers), "Verifying")}
    findings = [found[each.name] for each in solvers if found[each.name].is_tried]
    problems += [problem for finding in findings for problem in finding.problems]
    lines = _legend(bank)
    if unused := unused_mazes(course):
        lines += [
            "",
            *wrap(f"Not graded until a group's `fixtures` names them: {listed(unused, 10)}."),
        ]
    if untried := [each.name for each in solvers if not found[each.name].is_tried]:
        lines += ["", *wrap(f"Not tried, for want of a graded function: {listed(untried, 5)}.")]
    for problem in dict.fromkeys(problems):
        lines += ["", *wrap(f"To change: {one_line(problem, 2000)}", "", "  ")]
    verdict = count(len(set(problems)), "problem") if problems else "The course is sound"
    lines += [
        "",
        f"{verdict}: {count(len(findings), 'solver')} tried under {count(len(secrets), 'secret')}.",
    ]
    show(_table(bank, findings) + "\n".join(lines) + "\n")
    return 1 if problems else 0


def _table(bank: Bank, findings: list[Finding]) -> str:
    names = [exercise.name for exercise in bank.exercises]
    rows = []
    for solver, results, problems in findings:
        marks = {e.name: "".join(map(_mark, e.groups)) + "!" * len(e.breaches) for e in results}
        label = solver.name.removesuffix(".txt").removesuffix(".py")[:32]
        rows.append([label, *(marks.get(name, "") for name in names), "FIX" if problems else "ok"])
    return listing(["solver", *names, ""], rows, "table")


def _mark(group: GroupResult) -> str:
    return "." if not group.first_failure else "~" if group.score else "x"


def _legend(bank: Bank) -> list[str]:
    lines = [
        "",
        "A mark for each group: . passed, ~ some points, x none, ! a broken rule. In order:",
    ]
    for exercise in bank.exercises:
        lines += wrap(
            f"{exercise.name}: {', '.join(g.name for g in exercise.groups)}", "  ", "    "
        )
    return lines
