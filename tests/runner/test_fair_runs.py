"""The same script gives the same run, and a checked script cannot borrow LabRider's planners."""

import pytest
from mistakes import LESSON, run_source

from labrider.interfaces import Limits
from labrider.model import Mission, Place, Site, World
from labrider.runner.guard import in_process
from labrider.runner.process import in_child

CHANCE = """\
import dataclasses, numpy, os, random, secrets, time, uuid
class Plain:
    def __init__(self, n): self.n = n
class Slim:
    __slots__ = ("n",)
    __init__ = Plain.__init__
@dataclasses.dataclass(eq=False)
class Data:
    n: int
if os.getpid() % 2:
    noise = [Plain(n) for n in range(os.getpid() % 997)][::3]
for kind in (Plain, Slim, Data):
    print([item.n for item in {kind(n) for n in range(30)}])
    print([item.n for item in sorted([kind(n) for n in range(30)], key=id)])
print(list({"north", "south", "east", "west"}))
print(random.random(), random.Random().random(), random.SystemRandom().random())
print(numpy.random.rand(), numpy.random.default_rng().random(), numpy.random.RandomState().rand())
print(secrets.token_hex(4), uuid.uuid4(), os.urandom(4))
random.seed()
print(random.random())
random.seed(time.time())
print(random.random())
"""


def printed(source, host, **options):
    lines = []
    ending = run_source(source, host=host, on_print=lines.append, **options).ending
    assert ending.cause == "ended-early", ending.message
    return "".join(lines)


def test_nothing_is_left_to_chance():
    assert len({printed(CHANCE, in_child, student_only=True) for _ in range(3)}) == 1


def test_runs_that_share_an_interpreter_repeat_too():
    assert len({printed(CHANCE, in_process, student_only=True) for _ in range(3)}) == 1


def test_classes_and_seeds_behave_as_usual():
    source = """\
import dataclasses, enum, random, time, typing
@dataclasses.dataclass(frozen=True)
class Frozen: n: int
class Pair(typing.NamedTuple): n: int
class Mixin: pass
class Mixed(Mixin, tuple): pass
class Way(enum.Enum): UP = 1
class Equal:
    def __eq__(self, other): return True
assert len({Frozen(1), Frozen(1), Pair(2), (2,), Mixed([3]), (3,), Way.UP, Way(1)}) == 4
assert Equal.__hash__ is None and len({Mixin(), Mixin()}) == 2
assert id(Mixin) == id(Mixin) != id(Mixed)
assert random.Random().random() != random.Random().random()
start = time.time(); time.sleep(0.02); assert time.time() - start > 0.01
print(random.Random(1).random())
"""
    assert printed(source, in_process, student_only=True) == "0.13436424411240122\n"


@pytest.mark.parametrize(
    "line",
    [
        "from labrider import flood_fill",
        "import labrider; labrider.flood_fill",
        "from labrider.planning import flood_fill",
        "import labrider.policies.controllers.flood",
        "import importlib; importlib.import_module('labrider.planning')",
        "import importlib; importlib.import_module('.planning', 'labrider')",
        "import importlib; importlib.__import__('labrider.planning')",
        "__import__('labrider.planning')",
        "__import__('labrider.planning', {'__name__': 'labrider.model'})",
        "exec('from labrider.policies.controllers import flood')",
        "eval('__import__(\"labrider\").find_path', {})",
        "import sys; sys.modules['labrider'].find_path",
        "import sys; sys.modules['labrider.planning']",
        "import sys; [m for n, m in sys.modules.items() if n == 'labrider.planning'][0]",
        "import sys; m = sys.modules; p = m.pop('labrider'); import labrider; m['labrider'] = p",
        "import pkgutil; pkgutil.resolve_name('labrider.planning:flood_fill')",
        "import pickle; pickle.loads(b'clabrider.planning\\nflood_fill\\n.')",
    ],
)
def test_our_planners_import_under_run_but_not_under_a_check(line):
    assert run_source(f"{line}\n{LESSON}").ending.outcome == "completed"
    ending = run_source(f"{line}\n{LESSON}", student_only=True).ending
    assert (ending.outcome, ending.line) == ("error", 1), ending.message


def test_the_limits_suit_the_largest_floor_wherever_the_robot_starts():
    lobby, wards = World(("." * 5,) * 3), World(("." * 100,) * 100)
    from_the_lobby = Mission(Site((lobby, wards)), (Place(0, (0, 0)),), ())
    on_the_wards = Mission.in_world(wards, (0, 0), [])
    assert Limits.for_mission(from_the_lobby) == Limits.for_mission(on_the_wards) != Limits()
