"""Installs what the engine beside this file needs, and the packages that the course offers."""

import subprocess
import sys
import tomllib
from pathlib import Path

course = tomllib.loads(Path("exercises/course.toml").read_text("utf-8-sig"))
requirements = str(Path(__file__).with_name("requirements.txt"))
pip = [sys.executable, "-m", "pip", "install", "--quiet"]
sys.exit(subprocess.call([*pip, "-r", requirements, *course.get("packages", [])]))
