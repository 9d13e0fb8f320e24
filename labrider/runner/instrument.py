"""Compiles a student's file so that its loops report each lap, and its classes hash repeatably.

Laps are how an endless loop is named, and how it is stopped in a browser or inside `try`. The
script does what it would have done, on the same line numbers.
"""

import __future__

import ast
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple, TypeVar

# The built-in functions that the compiled code calls.
ENTER, LAP, ITEMS, CLASS = "__loop_enter__", "__loop_lap__", "__loop_items__", "__new_class__"
Node = TypeVar("Node", bound=ast.expr | ast.stmt)


class Loop(NamedTuple):
    file: int
    first: int
    last: int


class InstrumentedCode:
    def __init__(self, source: str, filename: str, file: int, loops: dict[Loop, int]) -> None:
        """Adds the file's loops to `loops`, each with the number that it reports."""
        self._tree, self._filename = ast.parse(source, filename), filename
        _Hooks(file, loops).add_to(self._tree)
        self.code = compile(self._tree, filename, "exec", dont_inherit=True)

    def statements(self) -> list[CodeType]:
        """The top level in pieces, so that one can fail and the rest still run."""
        futures = self.code.co_flags & __future__.annotations.compiler_flag
        return [
            compile(ast.Module([statement], []), self._filename, "exec", futures, dont_inherit=True)
            for statement in self._tree.body
        ]


class _Hooks:
    """Visits statements only, which is several times quicker than `ast.NodeTransformer`."""

    def __init__(self, file: int, loops: dict[Loop, int]) -> None:
        self._file, self._loops = file, loops

    def add_to(self, node: ast.AST) -> None:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            if block := getattr(node, field, None):
                block[:] = [new for old in block for new in self._hooked(old)]

    def _hooked(self, node: ast.AST) -> Iterator[ast.AST]:
        self.add_to(node)
        if isinstance(node, ast.While):
            yield _at(node, ast.Expr(self._call(ENTER, node)))
            node.test = _at(node, ast.BoolOp(ast.And(), [self._call(LAP, node), node.test]))
        elif isinstance(node, ast.For):
            node.iter = self._call(ITEMS, node, node.iter)
        elif isinstance(node, ast.ClassDef):
            node.decorator_list.insert(0, _at(node, ast.Name(CLASS, ast.Load())))
        yield node

    def _call(self, name: str, loop: ast.stmt, *arguments: ast.expr) -> ast.expr:
        lines = Loop(self._file, loop.lineno, loop.end_lineno or loop.lineno)
        number = _at(loop, ast.Constant(self._loops.setdefault(lines, len(self._loops))))
        return _at(loop, ast.Call(_at(loop, ast.Name(name, ast.Load())), [number, *arguments], []))


def _at(statement: ast.stmt, new: Node) -> Node:
    """Place a new node at the start of a statement."""
    new.lineno = new.end_lineno = statement.lineno
    new.col_offset = new.end_col_offset = statement.col_offset
    return new
