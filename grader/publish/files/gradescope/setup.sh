#!/usr/bin/env bash
# Runs once, when Gradescope builds the image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
[ -d "$source/course" ] || source=/autograder/source
cd "$source"
python=$source/venv/bin/python

# Gradescope's own harness needs the system's Python, so a newer one goes beside it.
new_enough='import sys; sys.exit(sys.version_info < (3, @MINOR@, 0, "final"))'
for name in python3 python3.@MINOR@ python3.12 python3.13 python3.14; do
    if "$name" -c "$new_enough" 2>/dev/null && "$name" -m venv --clear venv >/dev/null 2>&1; then
        found=yes
        break
    fi
done
if [ -z "${found:-}" ]; then
    python3 -m pip --version >/dev/null 2>&1 || { apt-get update && apt-get install -y python3-pip; }
    python3 -m pip install --quiet --target uv uv
    rm -rf venv
    UV_PYTHON_INSTALL_DIR=$source/python uv/bin/uv venv --seed --python 3.@MINOR@ venv
fi
"$python" -m pip install --quiet -r requirements.txt

# Fill the cache, and build wasm now: the machine that grades may have no Landlock.
export MAZEGRADE_CACHE=$source/cache
"$python" -m grader check course/reference/solver.py --course course --sandbox wasm ||
    "$python" -m grader check course/reference/solver.py --course course
