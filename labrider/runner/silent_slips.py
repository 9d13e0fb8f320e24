"""Slips in a script's text that Python runs without complaint."""

import ast
import math
import textwrap
import warnings
from collections.abc import Iterator

from labrider.record.endings import Hint
from labrider.record.script import Script
from labrider.runner.code_hints import ACTIONS

LONGEST_SOURCE = 100_000
QUESTIONS = ("robot.is_ok", "robot.is_arrived", "map.blocked")
HEADINGS = [quarter_turns * math.pi / 2 for quarter_turns in range(4)]


def silent_slip(script: Script, never_moved: bool) -> Hint | None:
    """The first in the file. `never_moved` says that the script ended without one action."""
    if len(script.source) > LONGEST_SOURCE:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(textwrap.dedent(script.source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    slips = [slip for node in ast.walk(tree) for slip in _slips(node, set(functions))]
    if never_moved and not slips and script.kind == "script":
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for name in functions.keys() - used:
            text = f"{name} is defined, but nothing calls it. A def only runs when it is called."
            slips.append((functions[name].lineno, Hint("never-called", text)))
    if not slips:
        return None
    line, hint = min(slips, key=lambda slip: (slip[0], slip[1].text))
    return Hint(hint.topic, f"On line {line + script.first_line - 1}, {hint.text}")


def _slips(node: ast.AST, functions: set[str]) -> Iterator[tuple[int, Hint]]:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            text = "== compares and changes nothing. To give a value, write a single =."
            yield node.lineno, Hint("compared-not-assigned", text)
        case ast.Expr(value):
            if (name := _name(value)) in (*functions, *(f"robot.{action}" for action in ACTIONS)):
                text = f"{name} does nothing without brackets. Write {name}()."
                yield node.lineno, Hint("missing-brackets", text)
        case ast.While(test) | ast.If(test):
            for name in map(_name, _operands(test)):
                if name in (*functions, *QUESTIONS):
                    call = f"{name}(x, y)" if name == "map.blocked" else f"{name}()"
                    text = f"{name} without brackets never asks anything. Write {call}."
                    yield node.lineno, Hint("missing-brackets", text)
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            for one, other in ((left, right), (right, left)):
                if _name(one) == "robot.dir" and _is_no_heading(other):
                    text = (
                        "robot.dir can never be that. It is in radians: 0 is east, math.pi / 2 "
                        "north, math.pi west and 3 * math.pi / 2 south."
                    )
                    yield node.lineno, Hint("dir-in-degrees", text)


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(owner), name):
            return f"{owner}.{name}"
    return ""


def _operands(test: ast.expr) -> list[ast.expr]:
    """What a condition is made of, through not, and, or, and == True."""
    found, waiting = [], [test]
    while waiting:
        match waiting.pop():
            case ast.BoolOp(values=parts):
                waiting += parts
            case ast.UnaryOp(operand=part) | ast.Compare(part, _, [ast.Constant(bool())]):
                waiting.append(part)
            case operand:
                found.append(operand)
    return found


def _is_no_heading(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value):
            return value not in HEADINGS
        case ast.UnaryOp(ast.USub()) | ast.BinOp(ast.UnaryOp(ast.USub()), ast.Div()):
            return True  # as in -90 and -math.pi / 2
    return False
