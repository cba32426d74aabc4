"""What runs inside the sandbox, on every back end. It uses the standard library alone.

Nothing here is trusted: student code shares the process and can say whatever the worker can.
"""
