"""Sets pytest up. There is nothing to change here."""

import runpy
import sys
from pathlib import Path

runpy.run_path(str(Path(__file__).parent / ".mazegrade" / "start.py"))["prepare"]()

pytest_plugins = [] if "pytest_timeout" in sys.modules else ["pytest_timeout"]
