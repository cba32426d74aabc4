import hashlib

import networkx
from hypothesis import given
from hypothesis import strategies as st

from grader.mazes.generate import Dice, Shape, generate
from grader.mazes.maze import PLAIN, Maze, Rules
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


def moves_of(maze):
    steps = ((cell, to) for cell in maze.cells() for to, _ in maze.successors(cell))
    return networkx.DiGraph([*steps, (maze.start, maze.start), (maze.end, maze.end)])


@given(
    st.sampled_from([4, 8]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["far", "cut-off", "start-wall"]),
    st.text(),
)
def test_ends_follow_the_rules_for_moves(moves, cut_corners, corners, ends, seed):
    rules = Rules(moves, cut_corners, corners=corners, blocked_start=True)
    maze = generate(Shape("rooms", (7, 9), False, ends, walls=0.3), Dice(seed), rules)
    assert networkx.has_path(moves_of(maze), maze.start, maze.end) == (ends == "far")
    assert not corners or (maze.start, maze.end) == ((0, 0), (6, 8))


def test_a_diagonal_move_may_be_forbidden_to_cut_a_corner():
    rows = (bytes([0, 0]), bytes([1, 0]))
    assert Maze(rows, (0, 0), (1, 1), rules=Rules(8)).is_move((0, 0), (1, 1))
    assert not Maze(rows, (0, 0), (1, 1), rules=Rules(8, False)).is_move((0, 0), (1, 1))


@given(st.text())
def test_goals_symbols_and_costs_are_placed_within_reach(seed):
    rules = Rules(costs=(2, 5), goals=4, symbols="aA")
    maze = generate(Shape("perfect", (9, 9), goals=3, scatter="a", on_route="A"), Dice(seed), rules)
    cells = {symbol: cell for cell, symbol in maze.symbols}
    assert cells["A"] in networkx.shortest_path(graph_of(maze), maze.start, maze.end)
    assert len({maze.start, *maze.goals, *cells.values()}) == 6 and maze.end in maze.goals
    assert all(map(maze.is_open, [*maze.goals, *cells.values()]))
    assert {cost for row in maze.cost_rows() for cost in row} <= {0, 2, 3, 4, 5}


def tiny_for(*shapes, rules=PLAIN):
    return tiny_mazes([generate(s, Dice(str(n)), rules) for s in shapes for n in range(3)], shapes)


def test_tiny_mazes_keep_what_every_public_maze_promises():
    mazes = tiny_for(Shape("perfect", (9, 9)), Shape("perfect", (11, 11), ends="random"))
    assert len(mazes) > 30 and mazes[0].area <= 16
    for maze in mazes:
        top, *_, bottom = maze.drawing()
        assert len(top) == len(maze.rows) <= 11 and set(top + bottom) == {"#"}
        assert (
            networkx.is_tree(graph_of(maze)) and maze.is_open(maze.end) and maze.start != maze.end
        )


def test_tiny_mazes_keep_to_the_sizes_and_rules():
    assert {maze.size for maze in tiny_for(Shape("rooms", (6, 10)))} == {(6, 10)}
    rules = Rules(8, costs=(1, 9), corners=True, min_size=(4, 5))
    mazes = tiny_for(Shape("rooms", (20, 20), False), Shape("rooms", (9, 12), False), rules=rules)
    assert len(mazes) > 30
    for maze in mazes:
        height, width = maze.size
        assert height >= 4 and width >= 5 and maze.costs and maze.rules == rules
        assert (maze.start, maze.end) == ((0, 0), (height - 1, width - 1))
