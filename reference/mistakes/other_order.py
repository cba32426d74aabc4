"""Your search is depth-first, but it tries the neighbours in another order than the task gives.
Compare your list of moves with the task: a move is (change of row, change of column).
"""

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
TRIED = "0231"  # places in ORDER
# Variant: TRIED = "0132"
# Variant: TRIED = "0213"
# Variant: TRIED = "0312"
# Variant: TRIED = "0321"
# Variant: TRIED = "1023"
# Variant: TRIED = "1032"
# Variant: TRIED = "1203"
# Variant: TRIED = "1230"
# Variant: TRIED = "1302"
# Variant: TRIED = "1320"
# Variant: TRIED = "2013"
# Variant: TRIED = "2031"
# Variant: TRIED = "2130"
# Variant: TRIED = "2301"
# Variant: TRIED = "2310"
# Variant: TRIED = "3012"
# Variant: TRIED = "3021"
# Variant: TRIED = "3102"
# Variant: TRIED = "3120"
# Variant: TRIED = "3201"


def neighbours(maze, cell):
    for down, right in (ORDER[int(place)] for place in TRIED):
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
