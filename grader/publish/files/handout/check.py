"""Checks solver.py. Run it with: python check.py"""

import os
import runpy
import sys

if sys.version_info[:2] < tuple(int(part) for part in "@PYTHON@".split(".")):  # noqa: SIM905
    sys.exit("This course needs Python @PYTHON@ or later. Get it from python.org.")

if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    # A helper of yours named queue.py or random.py must not stand in for Python's own here.
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != here]
    start = runpy.run_path(os.path.join(here, ".mazegrade", "start.py"))
    sys.exit(start["check"](sys.argv[1:]))
