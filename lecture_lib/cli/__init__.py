"""The `lecture-lib` command: one module for each thing that it does."""


class CommandError(Exception):
    """A failure that the user can mend, shown as a message and not as a traceback."""
