"""The drawings of the tiny mazes, chosen so that several bugs in one solver can be told apart.

A bug at the edge of the maze, or one that needs a rectangle, spoils nearly every small maze. So
half of these are square with a wall all round, where only the search itself can go wrong.

In a drawing `/` separates rows, `#` is a wall, S the start, E the end, `*` both at once, and X an
end that is a wall.
"""

from .maze import OPEN, WALL, Maze

CORRIDORS = "SE ES S/E E/S"
BENDS = "S../##./E.. E#S/.#./... ..E/.##/..S .../.#./S#E"
# Whichever way a search tries first, some of these have a dead end there.
FORKS = "ES. .SE E/S/. ./S/E S#./.../.#E E#./.../.#S #.#/S../#E# .E./#.#/.S."
# These have one in every order.
COMBS = "S.../#.##/#..E/#.## ##.#/E..#/##.#/...S .#.#/...S/.#.#/E#.#"
# Two ways to the end, for every pair of directions: they show the order of neighbours.
LOOPS = "S./.E .S/E. E./.S .E/S. .../S#E/... .S./.#./.E."
# One way is shorter, and whichever way a search sets out, it is wrong on some of these.
DETOURS = "S.E/.#./... S../.#./E.. .../.#./E.S ..E/.#./..S .../SE./..."
ROOMS = "S../.../..E ..../.E../..../..S. ..../..E./S.../.... ...S/..../..E./...."
HALLS = "S.../.#../..E./.... ..E./#.../.S../.... ..../.E../...S/..#. .S../.#.#/..../..E."
NO_PATH = "S#E S#/#E E#./#../..S S../.##/.#E ..#E/.S#./..#. SX X./.S .../.X./S.."
NO_MOVES = "* *. ../.* .../.*./..."

# Round the outside is shorter, or the only way, for a search that lets an index go below 0.
EDGES = "S.E S/./E E#S S/#/E S#E S../##./E.. S#E/.#./... S../###/E.. S#./.#E/.#. E#./.#./.#S"
# The same, for a search that tries down and right before up and left.
LATE_EDGES = ".#S/E##/... .../##./ES. ..#/#../S#E"
# Open only at the bottom and the right, where an index below 0 does no harm.
HALF_WALLED = "###/#ES/#.. ###/#E./#.S ###/#E#/##S ####/#S../#.#./#E#."
HALF_WALLED_OBLONGS = "####/#..S/#E## ###/#E./##./#S."
SMALL = (
    "#E/S. S#/.E S./#E E./#S S#/#E SX X/S S../.#./..E S../.../..E .#./.S./E#. ..../.SE./..../...."
)
OBLONGS = ".SE/... .S/../E. S../#.E S#/../.E E.../.#.S E./#./../.S S#./.#E .S/##/E."
LONG = "S.../#..E E.#../#...S S#/../#./E. .E/.#/../#./S. S.#./..#E S./../##/.E"
# Only a larger maze tells a size that is hard-coded from one that is never checked.
LARGER_SIDES = (7, 10)


def layouts() -> list[Maze]:
    bare = [CORRIDORS, "ES. .SE S./.E .S/E. E./.S .E/S. *. ../.*", EDGES, SMALL, OBLONGS]
    bare += [LATE_EDGES, HALF_WALLED, HALF_WALLED_OBLONGS]
    squares = [CORRIDORS, BENDS, FORKS, COMBS, LOOPS, DETOURS, ROOMS, HALLS, NO_PATH, NO_MOVES]
    return [
        *(_read(rows) for rows in _drawings(bare)),
        *(_read(_walled(_squared(rows))) for rows in _drawings(squares)),
        *(_read(_walled(rows)) for rows in _drawings([LONG])),
        *(_read(_walled(_bend(side))) for side in LARGER_SIDES),
    ]


def _drawings(lines: list[str]) -> list[list[str]]:
    return [drawing.split("/") for line in lines for drawing in line.split()]


def _bend(side: int) -> list[str]:
    """Along the top and down the right."""
    return ["S".ljust(side, "."), *[".".rjust(side, "#")] * (side - 2), "E".rjust(side, "#")]


def _squared(rows: list[str]) -> list[str]:
    side = max(len(rows), len(rows[0]))
    return [row.ljust(side, "#") for row in rows] + ["#" * side] * (side - len(rows))


def _walled(rows: list[str]) -> list[str]:
    edge = "#" * (len(rows[0]) + 2)
    return [edge, *(f"#{row}#" for row in rows), edge]


def _read(rows: list[str]) -> Maze:
    marks = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    start = next(marks[mark] for mark in "S*" if mark in marks)
    end = next(marks[mark] for mark in "EX*" if mark in marks)
    grid = tuple(bytes(WALL if mark in "#X" else OPEN for mark in row) for row in rows)
    return Maze(grid, start, end)
