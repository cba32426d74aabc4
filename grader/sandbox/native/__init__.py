"""Linux: a fork server whose workers confine themselves with Landlock and seccomp."""

# What the grader may ask of the server.
START_WORKER, STOP_WORKER, START_TWIN = b"w", b"s", b"t"
