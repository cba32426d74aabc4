"""Your counts are right, but walls and cells out of reach must be printed as 0."""

from collections import deque

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def count_steps(maze, height, width):
    steps = {(0, 0): 0}
    frontier = deque([(0, 0)])
    while frontier:
        here = frontier.popleft()
        for down, right in MOVES:
            row, col = cell = here[0] + down, here[1] + right
            if 0 <= row < height and 0 <= col < width and maze[row][col] == 0 and cell not in steps:
                steps[cell] = steps[here] + 1
                frontier.append(cell)
    return steps


def main():
    height, width = map(int, input().split())
    maze = [list(map(int, input().split())) for _ in range(height)]
    steps = count_steps(maze, height, width)
    for row in range(height):
        print(*(steps.get((row, col), -1) for col in range(width)))


if __name__ == "__main__":
    main()
