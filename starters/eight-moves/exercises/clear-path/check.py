def check(args, expected, got):
    """A right search with a slip in its answer keeps most of the points."""
    if got == expected and not isinstance(got, bool):
        return None
    shown = got.get("$python", got) if isinstance(got, dict) else repr(got)
    if expected == -1 and shown in ("None", "0", "False", "inf"):
        return 0.8, f"There is no path, so the answer is -1, not {shown}."
    if expected > 0 and type(got) is int and got == expected - 1:
        return 0.8, f"You returned {got}, which is one short of the path's {expected} cells."
    return f"You returned {str(shown)[:40]}, but the answer is {expected}."
