import os
import shutil

import pytest
from hypothesis import settings
from support import ROOT, copy_course, mazegrade

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
for name in ("MAZEGRADE_SECRET", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(name, None)


@pytest.fixture
def course(tmp_path):
    """A copy of the built-in course, to edit."""
    return copy_course(tmp_path / "course")


@pytest.fixture(scope="session")
def example_results(tmp_path_factory):
    out = tmp_path_factory.mktemp("example") / "results"
    done = mazegrade("grade", ROOT / "examples/class", "--out", out)
    return out, done.stdout


@pytest.fixture(scope="session")
def pristine_handout(tmp_path_factory):
    """With its packages installed by a first run."""
    from support import check_py

    folder = tmp_path_factory.mktemp("pristine") / "handout"
    mazegrade("handout", folder)
    check_py(folder, expect=1)
    return folder


@pytest.fixture
def handout(pristine_handout, tmp_path):
    return shutil.copytree(pristine_handout, tmp_path / "my maze work")
