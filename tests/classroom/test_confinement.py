"""Each guard is tried on files, processes and listeners that the test sets up itself."""

import json
import os
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from classroom.kit import RIGHT, command_on, grade_on, make_class, marks, need_confinement
from support import ROOT

from labrider import load_mission
from labrider.classroom.grader import open_grader
from labrider.policies.itinerary import plan_itinerary
from labrider.record.events import Print
from labrider.record.script import Script
from labrider.runner.process import in_child
from labrider.runner.run_script import run_script
from labrider.runner.sandbox import libraries, scratch

ONE_MISSION = ("--hidden", 0, "--jobs", 1)


@pytest.fixture(scope="module")
def sandbox():
    need_confinement()
    with open_grader(1) as grader:
        yield grader.sandboxes[0]


def run(source, host, folder=None):
    mission, script = load_mission("clinic"), Script("try.py", "import os, socket, sys\n" + source)
    return run_script(mission, plan_itinerary(mission), script, host, folder=folder)


def printed(record):
    assert record.ending.outcome == "incomplete", record.ending.message
    return "".join(event.text for event in record.events if type(event) is Print).strip()


def is_forbidden(source, sandbox):
    """It must work when it is not confined, or its failure would prove nothing."""
    refused = run(source, sandbox.run).ending.message
    assert run(source, in_child).ending.outcome == "incomplete"
    return "PermissionError" in refused


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(
    "attempt",
    [
        "open(file).read()",
        "os.listdir(os.path.dirname(file))",
        "open(file, 'a').write('x')",
        "open(file + '.new', 'w')",
        "os.truncate(file, 0)",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(file)",
        "os.rename(file, file + '.moved')",
        "os.link(file, file + '.link')",
        "os.chmod(file, 0o777)",
        "os.utime(file, (0, 0))",
    ],
)
def test_the_teachers_files_are_out_of_reach(sandbox, tmp_path, attempt):
    (file := tmp_path / "marks.txt").write_text("private")
    assert is_forbidden(f"file = {str(file)!r}\n{attempt}", sandbox)


def test_a_clones_solutions_are_out_of_reach(sandbox):
    assert is_forbidden(f"open({str(ROOT / 'examples' / 'lesson.py')!r})", sandbox)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(f'/proc/{pid}/cmdline').read()",
        "open(f'/proc/{pid}/environ').read()",
        "os.kill(pid, 0)",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "import resource; resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
    ],
)
def test_other_processes_are_out_of_reach(sandbox, bystander, attempt):
    assert is_forbidden(f"pid = {bystander.pid}\n{attempt}", sandbox)


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
def test_there_is_no_network(sandbox, tmp_path_factory, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        path = str(tmp_path_factory.mktemp("s") / "s")
        listener.bind(path if family == "AF_UNIX" else ("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        connect = f"socket.socket(socket.{family}, socket.{kind}).connect"
        assert is_forbidden(f"{connect}({listener.getsockname()!r})", sandbox)


@pytest.mark.parametrize("system", ["no-landlock", "no-seccomp"])
def test_either_layer_alone_stops_tcp_and_signals(tmp_path, bystander, system):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        files = {
            "tcp.py": f"import socket; socket.socket().connect({listener.getsockname()!r})",
            "signal.py": f"import os; os.kill({bystander.pid}, 9)",
        }
        if system == "no-seccomp" and pytest.importorskip("landlockpy").abi_version() < 6:
            del files["signal.py"]
        for entry in marks(make_class(tmp_path, files), *ONE_MISSION, system=system).values():
            assert "PermissionError" in entry["runs"][0]["message"]
    assert bystander.poll() is None


@pytest.mark.parametrize(
    "attempt",
    ["os.fork() or os._exit(0)", "import subprocess; subprocess.run([sys.executable, '-V'])"],
)
def test_a_script_cannot_start_a_process(sandbox, attempt):
    assert is_forbidden(attempt, sandbox)


def test_ordinary_python_works(sandbox):
    source = """
import concurrent.futures, decimal, hashlib, logging, random, tempfile, time, numpy.linalg
os.system("clear")
time.sleep(0.01)
os.mkdir("notes"); open("notes/a", "w").write("42"); os.rename("notes/a", "b")
tempfile.TemporaryFile().write(os.urandom(4))
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    print(pool.submit(numpy.linalg.det, [[2, 0], [0, 1]]).result(), open("b").read())
"""
    assert printed(run(source, sandbox.run)) == "2.0 42"


def test_each_run_starts_afresh(sandbox):
    source = """
print(os.listdir(), hasattr(sys, "seen"))
sys.seen = open("left behind", "w")
"""
    assert [printed(run(source, sandbox.run)) for _ in range(2)] == ["[] False"] * 2


def test_a_script_reads_its_modules_but_writes_only_in_its_folder(sandbox):
    folder = sandbox.provide({"kit/helper.py": b"ANSWER = 42"})
    assert printed(run("import kit.helper; print(kit.helper.ANSWER)", sandbox.run, folder)) == "42"
    for path in ("../code/kit/helper.py", "../new"):
        assert "PermissionError" in run(f"open({path!r}, 'w')", sandbox.run, folder).ending.message
    sandbox.provide({})
    assert printed(run("print(os.listdir('..'))", sandbox.run)) == "['work']"


def test_a_script_holds_no_descriptor_but_its_two_pipes(sandbox):
    source = (
        "print([n for n in range(3, 64) if os.path.exists(n) and os.fstat(n).st_mode >> 12 != 2])"
    )
    assert len(printed(run(source, sandbox.run)).split(",")) == 2


def test_private_files_inside_a_library_folder_are_cut_out(tmp_path):
    make_class(tmp_path, dict.fromkeys(["numpy/a.py", "course/b.py", "course/class/Ann.py"], ""))
    (tmp_path / "shortcut").symlink_to(tmp_path / "course")
    readable = set(libraries.without(tmp_path, [tmp_path / "course" / "class"]))
    assert readable == {tmp_path / "numpy", tmp_path / "course" / "b.py"}


def test_a_virtual_environment_that_is_the_teachers_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path}))
    (packages / "ours.pth").write_text(f"{Path(psutil.__file__).parents[1]}\n{ROOT}\n{tmp_path}\n")
    files = {"right.py": RIGHT, "answer.py": f"open({str(tmp_path / 'answer.py')!r})"}
    files["peer.py"] = f"open({str(packages / 'class' / 'right.py')!r})"
    (tmp_path / "answer.py").write_text(RIGHT)
    folder = make_class(packages / "class", files)
    _, *words = command_on("confined", folder, *ONE_MISSION, "--json")
    said = subprocess.check_output([tmp_path / "bin" / "python", *words], cwd=tmp_path, text=True)
    answer, peer, right = json.loads(said)["submissions"]
    assert all("PermissionError" in entry["runs"][0]["message"] for entry in (answer, peer))
    assert right["score"] == 100


@pytest.mark.parametrize("system", ["no-landlock", "no-fork"])
def test_without_confinement_it_refuses_unless_trusted(tmp_path, system):
    make_class(tmp_path, {"class/Ann.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    done = grade_on(system, tmp_path / "class")
    assert done.returncode == 2 and not (tmp_path / "ran").exists()
    assert all(words in done.stderr for words in ("your files", "WSL", "container", "--trust"))


@pytest.mark.parametrize("system", ["confined", "bare-linux", "no-fork"])
@pytest.mark.slow
def test_the_limits_hold_on_every_system(tmp_path, system):
    fill_up = "for n in range({}): open(str(n), 'wb').write(bytes({}))\nimport time; time.sleep(9)"
    scripts = {
        "looping": ("while True: pass", "stuck"),
        "sleeping": ("import time; time.sleep(60)", "stuck"),
        "printing": ("while True: print('x' * 999)", "limit"),
        "hungry": ("heap = [bytearray(10**7) for _ in range(40)]", "limit"),
        "one big file": ("open('big', 'wb').write(bytes(51_000_000))", "error"),
        "many big files": (fill_up.format(6, 20_000_000), "limit"),
        "many files": (fill_up.format(1100, 1), "limit"),
        "self-killing": ("import os; os.kill(os.getpid(), 9)", "error"),
        "zz right": (
            f"import os\nassert not os.listdir() and 'TEACHERS' not in os.environ\n{RIGHT}",
            "completed",
        ),
    }
    folder = make_class(tmp_path / "class", {f"{n}.py": s for n, (s, _) in scripts.items()})
    (temporary := tmp_path / "temporary").mkdir()
    env = os.environ | {"TEACHERS": "secret", "TMPDIR": str(temporary)}
    limits = ["--max-cpu-seconds=0.5", "--max-sleep-seconds=1", "--max-memory-mb=250"]
    found = marks(folder, "--hidden=0", "--jobs=2", *limits, system=system, env=env)
    outcomes = {name: entry["runs"][0]["outcome"] for name, entry in found.items()}
    assert outcomes == {name: outcome for name, (_, outcome) in scripts.items()}
    assert found["zz right"]["score"] == 100 and not list(temporary.iterdir())


def test_unconfined_scripts_leave_no_process_and_cannot_stop_the_rest(tmp_path):
    daemon = f"""
import os, time
if not os.fork():
    os.setsid()
    if not os.fork():
        open({str(tmp_path / "new")!r}, "w").write(str(os.getpid()))
        os.rename({str(tmp_path / "new")!r}, {str(tmp_path / "pid")!r})
        time.sleep(30)
    os._exit(0)
while not os.path.exists({str(tmp_path / "pid")!r}):
    time.sleep(0.01)
"""
    files = {"a.py": daemon, "b.py": "import os; os.kill(os.getppid(), 9)", "c.py": RIGHT}
    found = marks(make_class(tmp_path / "class", files), *ONE_MISSION, system="bare-linux")
    assert [entry["score"] for entry in found.values()] == [0, 0, 100]
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def test_no_script_outlives_a_killed_grader(tmp_path):
    folder = make_class(tmp_path / "class", {"Ann.py": "import time; time.sleep(60)"})
    command = command_on("confined", folder, *ONE_MISSION, "--max-sleep-seconds=60")
    with psutil.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as grader:
        while not any(child.children() for child in grader.children()) or not list(
            tmp_path.glob("labrider-*/0/work")
        ):
            assert grader.poll() is None
            time.sleep(0.05)
        family = grader.children(recursive=True)
        grader.kill()
    deadline = time.monotonic() + 20
    for member in family:
        with suppress(psutil.NoSuchProcess):
            while member.status() != "zombie":
                assert time.monotonic() < deadline
                time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="its paths cannot be this long")
def test_a_folder_of_any_depth_is_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(1200):
        Path("deep").mkdir()
        os.chdir("deep")
    os.chdir(tmp_path)
    assert scratch.is_overfull(tmp_path)
    scratch.empty(tmp_path)
    assert not list(tmp_path.iterdir())
