"""Runs an exercise's own scripts."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

from labrider.runner.job import Host


@contextmanager
def grading_host() -> Iterator[Host]:
    """Runs a script just as `grade` would, and many of them quickly. It starts when first used."""
    with ExitStack() as stack:

        @cache
        def host() -> Host:
            from tempfile import TemporaryDirectory

            from labrider.runner.sandbox.host import Sandbox

            scratch = TemporaryDirectory(prefix="labrider-", ignore_cleanup_errors=True)
            home = Path(stack.enter_context(scratch), "0")
            return stack.enter_context(closing(Sandbox(home))).run

        yield lambda job, receive: host()(job, receive)
