"""Small submissions and downloads for the intake tests."""

import io
import json
import stat
import zipfile

FUNCTIONS = ("walk", "flood")
TEMPLATE = 'def walk(maze):\n    """Your turn."""\n    raise NotImplementedError("walk")\n'


def work(answer=1, imports=""):
    return f"{imports}\ndef walk(maze):\n    return {answer!r}\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My work"}, *code]})


def zipped(files):
    """A name may be a ZipInfo."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def zip_link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def solver_of(submission):
    assert submission.problem == ""
    return submission.files[submission.entry]
