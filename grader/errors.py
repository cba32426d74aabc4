"""The two ways a command can fail, and the exit status of each."""


class InputError(Exception):
    """Bad usage or input. The message names the file, the cause and the remedy."""

    exit_status = 2


class GraderError(Exception):
    """The grader could not do its job. It is never the student's fault, so it is never a 0."""

    exit_status = 3
