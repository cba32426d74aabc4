"""Reads every number at once, floods a level at a time, and ends with sys.exit."""

import sys


def run():
    height, width, *cells = map(int, sys.stdin.buffer.read().split())
    unseen = {divmod(index, width) for index, wall in enumerate(cells) if not wall}
    table = [[0] * width for _ in range(height)]
    level, moves = {(0, 0)}, 0
    while level:
        unseen -= level
        for r, c in level:
            table[r][c] = moves
        near = (((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) for r, c in level)
        level = {cell for four in near for cell in four if cell in unseen}
        moves += 1
    sys.stdout.write("\n".join("\t".join(map(str, row)) for row in table))
    return 0


sys.exit(run())
