"""What strand raises. Each carries the library's own message."""


class StrandError(Exception):
    """The base of all of them."""


class InputError(StrandError, ValueError):
    """A key, type, shape, value or file is wrong. The world is as it was."""


class RunError(StrandError, RuntimeError):
    """The simulation has stopped, an expectation is broken, or nothing can draw."""


class ClosedError(StrandError, RuntimeError):
    """The world has been closed."""


class WriteError(StrandError, OSError):
    """A file could not be written."""
