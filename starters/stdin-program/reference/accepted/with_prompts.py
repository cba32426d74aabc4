"""A script with no function, which prompts for each line and pads its columns."""

print("Step counter, version 2")
size = input("Rows and columns? ").split()
rows, cols = int(size[0]), int(size[1])
grid = []
for i in range(rows):
    print("Row", i + 1, end=": ")
    grid.append(input().split())

result = [[0] * cols for i in range(rows)]
grid[0][0] = "seen"
queue = [(0, 0)]
for y, x in queue:
    for ny, nx in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
        if ny in range(rows) and nx in range(cols) and grid[ny][nx] == "0":
            grid[ny][nx] = "seen"
            result[ny][nx] = result[y][x] + 1
            queue.append((ny, nx))

for line in result:
    for value in line:
        print(f"{value:5}", end="")
    print()
print("Cells reached:", len(queue))
