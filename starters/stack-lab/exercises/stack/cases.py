"""Draws sequences of calls. This file stays out of handouts."""

ODD_ITEMS = [0, 1, 1, 2, None, "", "a", (1, 2), []]


def calls(random, length, methods=("pop", "peek", "is_empty"), names="s", odd_items=False):
    lines = [f"{name} = Stack()" for name in names]
    sizes = dict.fromkeys(names, 0)
    numbers = random.sample(range(1, 100), length)  # no repeats: those have a group of their own
    while len(lines) < length:
        name = random.choice(names)
        method = random.choice(["push", "push", *methods])
        if method == "push":
            item = random.choice(ODD_ITEMS) if odd_items else numbers.pop()
            lines.append(f"{name}.push({item!r})")
            sizes[name] += 1
        elif sizes[name] or method == "is_empty":
            lines.append(f"{name}.{method}()")
            sizes[name] -= method == "pop"
    return {"calls": lines + [f"{name}.pop()" for name in names for _ in range(sizes[name])]}


def deep(random, depth):
    pushes = [f"s.push({random.randint(1, 99)})" for _ in range(depth)]
    return {"calls": ["s = Stack()", *pushes, *["s.pop()"] * depth, "s.is_empty()"]}
