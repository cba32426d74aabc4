from collections import Counter

from support import ROOT, sections

from grader.course.folder import Course
from grader.engine.fingerprints import FINGERPRINTS, all_fingerprints
from grader.engine.grader import Grader
from grader.engine.lanes import in_lanes
from grader.intake.submission import Submission


def test_solvers_written_apart_get_the_right_hint_or_none():
    def hint(grader, entry):
        (_, _, function), source = entry[0].split(), entry[1]
        result = grader.grade(Submission("s", {"solver.py": source}), grader.bank.only(function))
        [exercise] = result.exercises
        assert not exercise.is_passed and exercise.smallest_failure
        return exercise.diagnosis and exercise.diagnosis.name

    listed, right = Counter(), Counter()
    with Grader(Course(ROOT), for_many=True) as grader:
        for (header, _), name in in_lanes(grader, sections("buggy_solvers.txt"), hint, None):
            part, label, _ = header.split()
            assert name in (label, None), header
            listed[part] += label != "unlisted"
            right[part] += name == label
    print(f"right hints: {dict(right)} of {dict(listed)}")
    assert all(right[part] >= 0.85 * listed[part] > 50 for part in "ab")


def test_the_stored_fingerprints_are_up_to_date():
    """If not, run `mazegrade verify --save`."""
    with Grader(course := Course(ROOT)) as grader:
        fresh = all_fingerprints(course, grader.bank, grader.sandbox)
    assert fresh == (ROOT / FINGERPRINTS).read_bytes()
