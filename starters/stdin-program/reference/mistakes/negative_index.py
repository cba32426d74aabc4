"""Your search leaves by the top or the left and comes back on the far side, because index -1 is the
last item. Check that the row and the column are at least 0."""

from collections import deque

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def count_steps(maze, height, width):
    steps = {(0, 0): 0}
    frontier = deque([(0, 0)])
    while frontier:
        here = frontier.popleft()
        for down, right in MOVES:
            row, col = here[0] + down, here[1] + right
            if -1 <= row < height and -1 <= col < width:
                cell = row % height, col % width
                if maze[row][col] == 0 and cell not in steps:
                    steps[cell] = steps[here] + 1
                    frontier.append(cell)
    return steps


def main():
    height, width = map(int, input().split())
    maze = [list(map(int, input().split())) for _ in range(height)]
    steps = count_steps(maze, height, width)
    for row in range(height):
        print(*(steps.get((row, col), 0) for col in range(width)))


if __name__ == "__main__":
    main()
