"""Walls in each cell that it reaches, a level at a time."""


class Solution:
    def clear_path(self, grid: list[list[int]]) -> int:
        level, length = [] if grid[0][0] else [(0, 0)], 1
        grid[0][0] = 1
        while level:
            if (len(grid) - 1, len(grid[0]) - 1) in level:
                return length
            following = []
            for r, c in level:
                for y in range(max(r - 1, 0), min(r + 2, len(grid))):
                    for x in range(max(c - 1, 0), min(c + 2, len(grid[0]))):
                        if not grid[y][x]:
                            grid[y][x] = 1
                            following.append((y, x))
            level, length = following, length + 1
        return -1
