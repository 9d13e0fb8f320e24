"""Standard output and error, which may fail at any write."""

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TextIO


class SafeStream:
    """A standard stream whose failure, such as a closed pipe, does not stop the work."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self._attempt(self._stream.writelines, lines)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    @property
    def reader_left(self) -> bool:
        """Whether it failed as a pipe into `head` does. Windows calls that EINVAL."""
        return self.error is not None and self.error.errno in (errno.EPIPE, errno.EINVAL)

    def _attempt(self, method: Callable[..., object], *arguments: object) -> None:
        try:
            if not self.error:
                method(*arguments)
        except OSError as error:
            self.error = error
            with suppress(OSError, ValueError):  # or Python reports it again as it exits
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
