"""Linux: a fork server whose workers confine themselves with Landlock and seccomp."""
