def check(args, expected, got):
    [calls] = args
    if not isinstance(got, list) or len(got) != len(calls):
        return "A call returned something that was never pushed."
    for number, (line, wanted, given) in enumerate(zip(calls, expected, got), 1):
        if given != wanted:
            return f"Call {number}, {line}, returned {given!r}. It should return {wanted!r}."
    return None
