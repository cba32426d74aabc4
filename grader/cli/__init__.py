"""The command line. It only parses and prints; each command is the module of its name."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from grader.errors import GraderError, InputError

from .parser import parse

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None, *, check_command: str = "") -> int:
    """A handout passes `check_command`, to suggest commands in the form that its reader types."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # any console can show any name
    gc.set_threshold(50_000)  # collecting while modules load finds nothing, and takes 10 ms
    options = parse(arguments, check_command)
    from grader.sandbox.launch import start_fork_server_early

    from .console import note

    try:
        if getattr(options, "sandbox", "") in ("auto", "native"):
            start_fork_server_early()
        status: int = import_module(f"{__name__}.{options.command}").run(options)
        gc.freeze()  # nor is there any point in it on the way out
        return status
    except (InputError, GraderError) as error:
        note(f"mazegrade: {error}")
        return error.exit_status
    except BrokenPipeError:  # as in `mazegrade cases | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if options.command in ("cases", "solve") else GraderError.exit_status
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        note(f"mazegrade: {where}{error.strerror or error}. Put that right, and run this again.")
        return _status_of(error)
    except KeyboardInterrupt:
        note("Interrupted." + " Run it again to finish the rest." * (options.command == "grade"))
        return INTERRUPTED
    except Exception:  # Python's own status for this, 1, would read as a failed check
        import traceback

        note(f"{traceback.format_exc()}mazegrade: this is a bug in the grader, not in your files.")
        return GraderError.exit_status


def _status_of(error: OSError) -> int:
    bad_paths = (
        FileNotFoundError,
        FileExistsError,
        PermissionError,
        IsADirectoryError,
        NotADirectoryError,
    )
    return InputError.exit_status if isinstance(error, bad_paths) else GraderError.exit_status
