"""Slips in a script's text that Python runs without complaint."""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from functools import lru_cache

from labrider.record.endings import Ending, Hint
from labrider.record.script import Location, Script
from labrider.runner.code_hints import ACTIONS

LONGEST_SOURCE = 100_000
QUESTIONS = ("robot.is_ok", "robot.is_arrived", "map.blocked")
Slip = tuple[int, str, str]  # a line, a topic and a text


def silent_slip(script: Script, ending: Ending, did_nothing: bool) -> Hint | None:
    """The first in the script's files."""
    endless_loop = (ending.file, ending.line or 0) if ending.outcome == "stuck" else None
    return _first_slip(script, endless_loop, did_nothing)


@lru_cache(maxsize=16)  # a graded script fails many missions in the same way
def _first_slip(script: Script, endless_loop: Location | None, did_nothing: bool) -> Hint | None:
    trees = {index: _parse(file.source) for index, file in enumerate(script.files)}
    nodes = [(file, node) for file, tree in trees.items() for node in ast.walk(tree)]
    functions = {node.name for _, node in nodes if isinstance(node, ast.FunctionDef)}
    slips = [(file, *slip) for file, node in nodes for slip in _slips(node, functions)]
    offset = script.first_line - 1
    for file, node in nodes:
        if isinstance(node, ast.While) and (file, node.lineno + offset) == endless_loop:
            slips += [(file, *slip) for slip in _unchanging_test(node)]
    if did_nothing and script.kind == "script" and not slips:
        used = {_last_name(node) for _, node in nodes}
        for node in trees[0].body:
            if isinstance(node, ast.FunctionDef) and node.name not in used:
                text = "is defined, but nothing calls it. A def only runs when it is called."
                slips.append((0, node.lineno, "never-called", f"{node.name} {text}"))
    if not slips:
        return None
    file, line, topic, text = min(slips)
    place = (
        f"line {line} of {script.files[file].name}" if script.modules else f"line {line + offset}"
    )
    return Hint(topic, f"On {place}, {text}")


def _parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(textwrap.dedent(source) if len(source) < LONGEST_SOURCE else "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _slips(node: ast.AST, functions: set[str]) -> Iterator[Slip]:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            text = "== compares and changes nothing. To give a value, write a single =."
            yield node.lineno, "compared-not-assigned", text
        case ast.Expr(value) if _last_name(value) in (*functions, *ACTIONS):
            name = _name(value)
            yield (
                node.lineno,
                "missing-brackets",
                f"{name} does nothing without brackets. Write {name}().",
            )
        case ast.While(test) | ast.If(test) | ast.IfExp(test):
            for name in map(_name, _operands(test)):
                if name in (*functions, *QUESTIONS):
                    call = f"{name}(x, y)" if name == "map.blocked" else f"{name}()"
                    text = f"{name} without brackets never asks anything. Write {call}."
                    yield node.lineno, "missing-brackets", text


def _unchanging_test(loop: ast.While) -> Iterator[Slip]:
    """For a loop that never ended, and tests a counter."""
    match loop.test:
        case ast.Compare(ast.Name(counter), [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
            inside = [node for statement in loop.body for node in ast.walk(statement)]
            names = (node for node in inside if isinstance(node, ast.Name))
            if not any(name.id == counter and isinstance(name.ctx, ast.Store) for name in names):
                text = f"the loop tests {counter}, but no line inside it changes {counter}."
                yield loop.lineno, "loop-never-advances", text


def _last_name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _name(node: ast.expr) -> str:
    owner = f"{_name(node.value)}." if isinstance(node, ast.Attribute) else ""
    return owner + _last_name(node)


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
