"""Classroom 50 runs this in the student's checkout. It writes result.json and release-body.md."""

import json
import os
import runpy
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

FROM_ENVIRONMENT = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "assignment_type": "ASSIGNMENT_TYPE",
    "owner": "OWNER",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
    "review": "REVIEW_URL",
}


def main() -> int:
    result, body = Path("result.json"), Path("release-body.md")
    for path in (result, body):  # the student may have committed one, or a link by that name
        path.unlink(missing_ok=True)
    start = runpy.run_path(str(Path(__file__).resolve().parent / ".mazegrade" / "start.py"))
    with tempfile.TemporaryDirectory() as scratch:
        scores = Path(scratch, "scores.json")
        also = ["--also", f"classroom50={scores}", "--also", f"markdown={body}"]
        status = start["check"]([".", "--format", "github", *also])
        if status == 3 or not scores.exists():  # our fault: an error, and never a score
            return 3
        document = json.loads(scores.read_text("utf-8"))
    identity = {key: os.environ.get(name, "") for key, name in FROM_ENVIRONMENT.items()}
    identity["review"] = identity["review"] or identity["commit"]
    identity["datetime"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    result.write_text(json.dumps({"schema": "classroom50/result/v1", **identity, **document}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
