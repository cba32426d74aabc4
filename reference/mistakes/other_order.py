"""Your search is depth-first, but it tries the neighbours in another order than the task gives.
Compare your list of moves with the task: a move is (change of row, change of column).
"""

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
TRIED = "UDLR"
# Variant: TRIED = "URLD"
# Variant: TRIED = "UDRL"
# Variant: TRIED = "ULRD"
# Variant: TRIED = "ULDR"
# Variant: TRIED = "RUDL"
# Variant: TRIED = "RULD"
# Variant: TRIED = "RDUL"
# Variant: TRIED = "RDLU"
# Variant: TRIED = "RLUD"
# Variant: TRIED = "RLDU"
# Variant: TRIED = "DURL"
# Variant: TRIED = "DULR"
# Variant: TRIED = "DRLU"
# Variant: TRIED = "DLUR"
# Variant: TRIED = "DLRU"
# Variant: TRIED = "LURD"
# Variant: TRIED = "LUDR"
# Variant: TRIED = "LRUD"
# Variant: TRIED = "LRDU"
# Variant: TRIED = "LDUR"


def neighbours(maze, cell):
    for down, right in (ORDER["URDL".index(letter)] for letter in TRIED):
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None
