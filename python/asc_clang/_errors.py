"""The package's own errors. A wrong argument is a TypeError or a ValueError."""


class Error(RuntimeError):
    """A library cannot be built, loaded or run."""


class CompileError(Error):
    """The compiler has failed. The message has its diagnostics."""


class LaunchError(Error):
    """A kernel has faulted, or the runtime has refused the launch."""
