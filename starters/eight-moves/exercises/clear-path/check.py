def check(args, expected, got):
    """A right search with a slip in its answer keeps most of the points."""
    if got == expected and not isinstance(got, bool):
        return None
    if expected == -1 and got in (None, 0):
        return 0.8, f"There is no path, so the answer is -1, not {got}."
    if expected > 0 and type(got) is int and got == expected - 1:
        return 0.8, f"You returned {got}, which is one short of the path's {expected} cells."
    return f"You returned {repr(got)[:40]}, but the answer is {expected}."
