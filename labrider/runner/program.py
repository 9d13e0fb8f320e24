"""Compiles a student's file so that its loops report each lap, and its classes hash repeatably.

Laps are how an endless loop is named, and how it is stopped in a browser or inside `try`. The
script does what it would have done, on the same line numbers.
"""

import __future__

import ast
from types import CodeType
from typing import NamedTuple

# The built-in functions that the compiled code calls.
ENTER, LAP, ITEMS, CLASS = "__loop_enter__", "__loop_lap__", "__loop_items__", "__new_class__"


class Loop(NamedTuple):
    file: int
    first: int
    last: int


class Program:
    def __init__(self, source: str, filename: str, file: int, loops: dict[Loop, int]) -> None:
        """Adds the file's loops to `loops`, each with the number that it reports."""
        tree = _AddHooks(file, loops).visit(ast.parse(source, filename))
        self._tree, self._filename = ast.fix_missing_locations(tree), filename
        self.code = compile(self._tree, filename, "exec", dont_inherit=True)

    def statements(self) -> list[CodeType]:
        """The top level in pieces, so that one can fail and the rest still run."""
        futures = self.code.co_flags & __future__.annotations.compiler_flag
        return [
            compile(ast.Module([statement], []), self._filename, "exec", futures, dont_inherit=True)
            for statement in self._tree.body
        ]


class _AddHooks(ast.NodeTransformer):
    def __init__(self, file: int, loops: dict[Loop, int]) -> None:
        self._file, self._loops = file, loops

    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        loop.test = ast.BoolOp(ast.And(), [self._call(LAP, loop), loop.test])
        return [ast.copy_location(ast.Expr(self._call(ENTER, loop)), loop), loop]

    def visit_For(self, loop: ast.For) -> ast.stmt:
        self.generic_visit(loop)
        loop.iter = self._call(ITEMS, loop, loop.iter)
        return loop

    def visit_ClassDef(self, definition: ast.ClassDef) -> ast.stmt:
        self.generic_visit(definition)
        definition.decorator_list.insert(0, ast.Name(CLASS, ast.Load()))
        return definition

    def _call(self, name: str, loop: ast.stmt, *arguments: ast.expr) -> ast.expr:
        lines = Loop(self._file, loop.lineno, loop.end_lineno or loop.lineno)
        number = ast.Constant(self._loops.setdefault(lines, len(self._loops)))
        call = ast.Call(ast.Name(name, ast.Load()), [number, *arguments], [])
        call.lineno = call.end_lineno = loop.lineno
        call.col_offset = call.end_col_offset = loop.col_offset
        return call
