"""Classes of distinct submissions to time, made from the course's and the example's solvers."""

import io
import random
import re
import tokenize
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Those that the peers can grade: they return lists of tuples, and keep no state between calls.
RIGHT = (
    "reference/solver.py",
    "examples/class/ada.py",
    "reference/accepted/copies_paths.py",
    "reference/accepted/push_all_in_reverse.py",
    "reference/accepted/unmarking.py",
)
WRONG = (
    *(f"examples/class/{name}.py" for name in ("dara", "farah", "gus", "hana")),
    *(f"reference/mistakes/{name}.py" for name in ("xy_cells", "diagonal_moves")),
)
SLIPS = {
    "<": ["<=", ">"],
    "<=": ["<"],
    "==": ["!="],
    "!=": ["=="],
    "+": ["-"],
    "-": ["+"],
    "0": ["1"],
    "1": ["0", "2"],
    "and": ["or"],
    "or": ["and"],
    "not": [""],
    "popleft": ["pop"],
    "add": ["discard"],
    "break": ["continue"],
    "None": ["False"],
    "start": ["end"],
    "end": ["start"],
    "row": ["col"],
    "col": ["row"],
    "r": ["c"],
    "c": ["r"],
}
HANG = "\n\ndef dfs_path(maze, start, end):\n    while True:\n        pass\n"


def sources(right: int, wrong: int = 0, hanging: int = 0) -> dict[str, str]:
    """By file name. The kinds are spread through the class, and no two files are the same."""
    hangs = [text + HANG for text in _texts(RIGHT, hanging)]
    return _named([*_texts(RIGHT, right), *_texts(WRONG, wrong), *hangs])


def _texts(paths: tuple[str, ...], number: int) -> list[str]:
    return list(islice(cycle((ROOT / path).read_text("utf-8") for path in paths), number))


def _named(texts: list[str]) -> dict[str, str]:
    return {
        f"student{index * 7919 % 100_003:06}.py": re.sub(r"\bmaze\b", f"maze_{index}", text)
        for index, text in enumerate(texts)
    }


def slips(number: int, solvers: tuple[str, ...] = RIGHT, seed: int = 0) -> dict[str, str]:
    """Right solvers, each with one token of a function changed as a learner might."""
    dice, made = random.Random(seed), {}
    for name, text in _named(_texts(solvers, number)).items():
        lines = text.splitlines(keepends=True)
        tokens = [
            token
            for token in tokenize.generate_tokens(io.StringIO(text).readline)
            if token.string in SLIPS and token.line.startswith(" ")
        ]
        token = dice.choice(tokens)
        (row, start), end = token.start, token.end[1]
        line = lines[row - 1]
        lines[row - 1] = line[:start] + dice.choice(SLIPS[token.string]) + line[end:]
        made[name] = "".join(lines)
    return made


def write_class(folder: Path, files: dict[str, str]) -> Path:
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder
