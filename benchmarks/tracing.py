"""What the replay adds to a failing submission: CPU time, and the size of its page. For Linux.

    python benchmarks/tracing.py

The submissions are the course's mistakes and the example class. The time is that of the traced
runs, in the grader and its worker, and of putting their recordings in the page.
"""

import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil
from msgspec.structs import replace

from grader.course.locate import locate
from grader.feedback.watch import watch
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.single import read_submission
from grader.report import html

ROOT = Path(__file__).resolve().parent.parent
FILES = [*ROOT.glob("reference/mistakes/*.py"), *ROOT.glob("examples/class/*.py")]


def workers_seconds():
    """By process. psutil's own figures tick only every 10 ms."""
    children = psutil.Process().children(recursive=True)
    stats = {child.pid: Path(f"/proc/{child.pid}/schedstat").read_text() for child in children}
    return {pid: int(stat.split()[0]) / 1e9 for pid, stat in stats.items()}


def timed(function, *arguments):
    before, began = workers_seconds(), time.process_time()
    value = function(*arguments)
    own = time.process_time() - began
    return value, own + sum(now - before.get(pid, 0) for pid, now in workers_seconds().items())


def without_traces(result):
    failed = (each for each in result.exercises if each.smallest_failure)
    plain = (replace(e, smallest_failure=replace(e.smallest_failure, trace=None)) for e in failed)
    others = (each for each in result.exercises if not each.smallest_failure)
    return replace(result, exercises=(*plain, *others))


def measure(bank, path, sandbox):
    """The milliseconds added, and the kilobytes of the page."""
    seconds = []

    def timed_watch(*arguments):
        example, taken = timed(watch, *arguments)
        seconds.append(taken)
        return example

    with patch("grader.feedback.explain.watch", timed_watch):
        result = grade(bank, read_submission(path, bank.functions, (), bank.provided), sandbox)
    _, plain = timed(html.render, without_traces(result))
    page, whole = timed(html.render, result)
    return (1000 * (sum(seconds) + whole - plain), len(page.encode()) / 1000) if seconds else None


def main():
    course = locate(ROOT)
    with open_sandbox("auto", course, for_many=True) as sandbox:
        bank = load_bank(course, sandbox)
        measure(bank, ROOT / "examples/class/hana.py", sandbox)  # loads Jinja and Pygments
        added, sizes = zip(*filter(None, (measure(bank, path, sandbox) for path in sorted(FILES))))
    over = sum(each > 20 for each in added)
    print(f"{len(added)} failing submissions")
    print(f"CPU added: median {median(added):.1f} ms, most {max(added):.1f} ms, {over} over 20 ms")
    print(f"Page: median {median(sizes):.0f} kB, most {max(sizes):.0f} kB")


if __name__ == "__main__":
    main()
