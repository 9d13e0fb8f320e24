"""Compiles a script so that its loops report each lap.

That is how an endless loop is named, and how it is stopped in a browser or inside `try`. The
script does what it would have done, on the same line numbers.
"""

import __future__

import ast
from types import CodeType

ENTER, LAP, ITEMS = "__loop_enter__", "__loop_lap__", "__loop_items__"


class Program:
    def __init__(self, source: str, filename: str) -> None:
        counter, self._filename = _LapCounter(), filename
        self._tree = ast.fix_missing_locations(counter.visit(ast.parse(source, filename)))
        self.loops = counter.loops  # the last line of each, by its first
        self.code = compile(self._tree, filename, "exec", dont_inherit=True)

    def statements(self) -> list[CodeType]:
        """The top level in pieces, so that one can fail and the rest still run."""
        futures = self.code.co_flags & __future__.annotations.compiler_flag
        return [
            compile(ast.Module([statement], []), self._filename, "exec", futures, dont_inherit=True)
            for statement in self._tree.body
        ]


class _LapCounter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.loops: dict[int, int] = {}

    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self._note(loop)
        loop.test = ast.BoolOp(ast.And(), [_call(LAP, loop), loop.test])
        return [ast.copy_location(ast.Expr(_call(ENTER, loop)), loop), loop]

    def visit_For(self, loop: ast.For) -> ast.stmt:
        self._note(loop)
        loop.iter = _call(ITEMS, loop, loop.iter)
        return loop

    def _note(self, loop: ast.While | ast.For) -> None:
        self.loops[loop.lineno] = loop.end_lineno or loop.lineno
        self.generic_visit(loop)


def _call(name: str, loop: ast.stmt, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(name, ast.Load()), [ast.Constant(loop.lineno), *arguments], [])
    call.lineno = call.end_lineno = loop.lineno
    call.col_offset = call.end_col_offset = loop.col_offset
    return call
