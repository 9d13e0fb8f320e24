"""The system calls that a script may make. Any other fails with a PermissionError.

Left out on purpose: sockets, new processes, shared memory, links, and changes to a file's mode,
owner or times, which Landlock does not guard. Being a list of what is allowed, it binds root too.
"""

# fmt: off
ALLOWED = [
    # Files, which Landlock guards.
    "openat", "close", "close_range", "read", "readv", "pread64", "write", "writev", "pwrite64",
    "lseek", "ftruncate", "fsync", "fdatasync", "dup", "dup3", "pipe2", "fstat", "newfstatat",
    "statx", "faccessat", "faccessat2", "readlinkat", "getdents64", "getcwd", "chdir", "fchdir",
    "mkdirat", "unlinkat", "renameat", "renameat2", "umask",
    # Memory.
    "brk", "mmap", "mremap", "munmap", "mprotect", "madvise", "msync",
    # Threads, and waiting.
    "futex", "set_robust_list", "set_tid_address", "rseq", "sched_yield", "sched_getaffinity",
    "nanosleep", "clock_nanosleep", "ppoll", "pselect6", "epoll_create1", "epoll_ctl",
    "epoll_pwait", "wait4", "restart_syscall", "exit", "exit_group",
    # Its own signals.
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigpending", "rt_sigsuspend",
    "rt_sigtimedwait", "sigaltstack", "getitimer", "setitimer",
    # Questions.
    "getpid", "getppid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getcpu", "getrandom",
    "getrusage", "times", "uname", "sysinfo", "clock_gettime", "clock_getres", "gettimeofday",
]
ALLOWED_ON_X86 = [
    "open", "stat", "lstat", "access", "readlink", "mkdir", "rmdir", "unlink", "rename", "dup2",
    "pipe", "poll", "select", "epoll_wait", "pause", "alarm", "time",
]
# fmt: on

SIGNALLING = ["kill", "tgkill"]  # allowed, but only to itself

# Calls that are allowed when one argument, given by its position, has one of these values.
ALLOWED_WITH = {
    "fcntl": (1, (0, 1, 2, 3, 4, 1030)),  # copy a descriptor, get and set its flags
    "ioctl": (1, (0x5401, 0x5421, 0x5450, 0x5451)),  # TCGETS, FIONBIO, FIONCLEX, FIOCLEX
    "prlimit64": (2, (0,)),  # read a limit, and set none
}

CLONE_THREAD = 0x10000
