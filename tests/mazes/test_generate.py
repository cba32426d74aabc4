import hashlib

import networkx
from hypothesis import given
from hypothesis import strategies as st

from grader.mazes.generate import Dice, Shape, generate
from grader.mazes.tiny import tiny_mazes

SIZES = st.tuples(st.integers(7, 15), st.integers(7, 15))
KINDS = ("perfect", "loops", "rooms", "corridor")


def graph_of(maze):
    graph = networkx.grid_2d_graph(len(maze.rows), len(maze.rows[0]))
    return graph.subgraph((row, col) for row, col in graph if not maze.rows[row][col])


def test_mazes_are_the_same_on_every_python():
    """If this changes, so do the hidden cases of every stored results folder."""
    ends = ("far", "random", "adjacent", "same", "cut-off", "wall")
    mazes = [generate(Shape(kind, (15, 21), ends=end), Dice("x")) for kind in KINDS for end in ends]
    text = ", ".join(f"Maze(rows={m.rows}, start={m.start}, end={m.end})" for m in mazes)
    assert hashlib.sha256(f"[{text}]".encode()).hexdigest()[:16] == "681356e9f1de79ed"


@given(st.sampled_from(["perfect", "corridor"]), SIZES, st.booleans(), st.text())
def test_perfect_mazes_and_corridors_have_no_loops(kind, size, border, seed):
    maze = generate(Shape(kind, size, border), Dice(seed))
    assert (len(maze.rows), len(maze.rows[0])) == size
    assert networkx.is_tree(graph_of(maze))


@given(st.sampled_from(KINDS), SIZES, st.sampled_from(["far", "random", "cut-off"]), st.text())
def test_only_cut_off_ends_are_out_of_reach(kind, size, ends, seed):
    maze = generate(Shape(kind, size, ends=ends), Dice(seed))
    assert networkx.has_path(graph_of(maze), maze.start, maze.end) == (ends != "cut-off")


def test_a_shape_with_no_room_gives_no_maze():
    assert generate(Shape("perfect", (2, 9)), Dice("")) is None
    assert generate(Shape("rooms", (3, 3), ends="far"), Dice("")) is None


def test_tiny_mazes_come_smallest_first_and_start_in_the_open():
    mazes = tiny_mazes()
    assert [maze.area for maze in mazes] == sorted(maze.area for maze in mazes)
    assert not any(maze.rows[maze.start[0]][maze.start[1]] for maze in mazes)
