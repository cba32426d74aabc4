import runpy

import networkx
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from grader.mazes.reader import read_maze

SOLVER = runpy.run_path(str(ROOT / "reference/solver.py"))
UNMARKING = runpy.run_path(str(ROOT / "reference/accepted/unmarking.py"))["dfs_path"]
dfs_path, bfs_steps, shortest_path = (SOLVER[n] for n in ("dfs_path", "bfs_steps", "shortest_path"))


@st.composite
def mazes(draw, most):
    height, width = draw(st.integers(1, most)), draw(st.integers(1, most))
    maze = [[draw(st.sampled_from([0, 0, 1])) for _ in range(width)] for _ in range(height)]
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    start, end = draw(cells), draw(cells)
    maze[start[0]][start[1]] = 0
    return maze, start, end


def graph_of(maze):
    graph = networkx.grid_2d_graph(len(maze), len(maze[0]))
    graph.remove_nodes_from([(row, col) for row, col in graph if maze[row][col]])
    return graph


def fixture(name):
    maze = read_maze(ROOT / f"exercises/mazes/{name}.txt")
    return [list(row) for row in maze.rows], maze.start, maze.end


def test_the_classic_stack_maze():
    path = "11 12 22 32 31 41 51 52 53 63 64 65 55 45 46 47 37 38 48 58 68 78 88"
    assert dfs_path(*fixture("stack-10x10")) == [(int(r), int(c)) for r, c in path.split()]
    assert len(shortest_path(*fixture("stack-10x10"))) == 15


def test_the_classic_queue_maze():
    maze, start, end = fixture("queue-6x6")
    assert bfs_steps(maze, start) == [
        [0, 0, 4, 5, 6, 7],
        [1, 2, 3, 0, 7, 8],
        [2, 0, 4, 0, 8, 0],
        [0, 0, 0, 10, 9, 0],
        [0, 0, 12, 11, 0, 0],
        [0, 0, 13, 12, 13, 0],
    ]
    assert dfs_path(maze, start, end) is None and shortest_path(maze, start, end) is None


@given(mazes(8))
def test_breadth_first_search_agrees_with_networkx(problem):
    maze, start, end = problem
    graph = graph_of(maze)
    moves = networkx.single_source_shortest_path_length(graph, start)
    expected = [[moves.get((r, c), 0) for c in range(len(maze[0]))] for r in range(len(maze))]
    assert bfs_steps(maze, start) == expected
    path = shortest_path(maze, start, end)
    if end in moves:
        assert (path[0], path[-1], len(path)) == (start, end, moves[end] + 1)
        assert networkx.is_simple_path(graph, path)
    else:
        assert path is None


@given(mazes(4))
def test_keeping_marks_gives_the_textbook_path(problem):
    maze, start, end = problem
    path = dfs_path(maze, start, end)
    assert path is None or networkx.is_simple_path(graph_of(maze), path)
    assert path == UNMARKING(maze, start, end)
