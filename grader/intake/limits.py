"""What one submission may cost. Only what is opened counts, so a committed venv is free."""

MB = 1 << 20

MAX_SOURCE_BYTES = 1 * MB  # a solver is a few kB; this leaves room for mazes pasted into it
MAX_NOTEBOOK_BYTES = 32 * MB  # a notebook carries its plots
MAX_CODE_BYTES = 8 * MB  # of all the Python that is searched
MAX_IMPORTS = 10_000  # each is looked for among the files
MAX_FILES = 2_000  # Python files, archives and folders looked at
MAX_ARCHIVE_BYTES = 128 * MB  # a zipped venv with NumPy and Matplotlib is about half of this
MAX_ARCHIVE_MEMBERS = 100_000  # listing them takes about a second
MAX_READ_BYTES = 256 * MB  # of all the files that are opened
MAX_NESTING = 3  # archives inside archives
MAX_RATIO = 200  # of a member over 1 MB to its packed size; text packs about 5 to 1


class Refusal(Exception):
    """One submission cannot be read. The message gives the file, the cause and the remedy."""


def too_large(path: str, limit: int) -> Refusal:
    return Refusal(f"{path} is over the limit of {limit / MB:g} MB. Only the code is needed.")
