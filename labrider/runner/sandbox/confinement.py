"""Confines a script on Linux. Landlock limits its files, and seccomp its system calls."""

import errno
import os
from collections.abc import Collection
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet, Ruleset, Scope
from seccompy import ArgCmp, CmpOp, Filter

from labrider.runner.sandbox import system_calls
from labrider.runner.sandbox.libraries import PACKAGE, library_paths, without

GUARDS_TRUNCATION = 3  # the Landlock version of Linux 6.2; before it, any file could be emptied
READ = AccessFS.READ_FILE | AccessFS.READ_DIR
WRITE = (
    AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)


def has_landlock() -> bool:
    try:
        return landlockpy.abi_version() >= GUARDS_TRUNCATION
    except OSError:  # a container may forbid even the question
        return False


def has_seccomp() -> bool:
    try:
        return seccompy.supported() and bool(_usual_calls().program)
    except OSError:  # likewise, or the processor is neither x86-64 nor ARM64
        return False


class Confinement:
    """Built once in the fork server, so that little is left to do in each run."""

    def __init__(self, home: Path, private: Collection[Path]) -> None:
        """`home` never holds more than the current run."""
        self._files = _files(home, private) if has_landlock() else None
        self._calls = _usual_calls() if has_seccomp() else None

    def enter(self, working_folder: Path) -> None:
        """Confine this process for good. It must have only one thread."""
        if self._files:
            with self._files as files:  # closed, or the script could add rules for later runs
                files.restrict()
            with Ruleset(handled_fs=WRITE, handled_net=AccessNet.NONE) as writing:
                writing.allow_path(working_folder, WRITE)
                writing.allow_path(os.devnull, AccessFS.WRITE_FILE)
                writing.restrict()
        if self._calls:
            _signals_only_to(os.getpid()).load()
            self._calls.load()


def _files(home: Path, private: Collection[Path]) -> Ruleset:
    """With no rule for a port, this also forbids TCP, where the kernel is new enough."""
    rules = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    rules.allow_path(home, READ | WRITE)
    rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
    private = [*private, PACKAGE / "bundled"]  # a wheel keeps the lesson there
    for library in library_paths():
        if library.is_dir():
            rules.allow_path(library, AccessFS.READ_DIR)
        for part in without(library, private):
            rules.allow_path(part, AccessFS.READ_FILE)
    return rules


def _usual_calls() -> Filter:
    calls = Filter(default=seccompy.Action.ERRNO | errno.EPERM)
    for name in system_calls.ALLOWED + system_calls.SIGNALLING:
        calls.allow(name)
    for name in system_calls.ALLOWED_ON_X86 if os.uname().machine == "x86_64" else ():
        calls.allow(name)
    for name, (argument, values) in system_calls.ALLOWED_WITH.items():
        for value in values:
            calls.allow(name, args={argument: value})
    thread = system_calls.CLONE_THREAD
    calls.allow("clone", args=[ArgCmp(0, CmpOp.MASKED_EQ, thread, mask=thread)])
    calls.errno("clone3", errno.ENOSYS)  # its flags cannot be seen, and this makes libc use clone
    assert calls.program  # compiled here, once
    return calls


def _signals_only_to(pid: int) -> Filter:
    """Landlock guards signals only from Linux 6.12 on."""
    calls = Filter()
    for name in system_calls.SIGNALLING:
        calls.errno(name, errno.EPERM, args=[ArgCmp(0, CmpOp.NE, pid)])
    return calls
