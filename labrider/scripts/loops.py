"""Compiles a script so that its loops report each lap.

That is how an endless loop is named, and how it is stopped in a browser or inside `try`. The
script does what it would have done, on the same line numbers.
"""

import ast
from types import CodeType

ENTER, LAP, ITEMS = "__loop_enter__", "__loop_lap__", "__loop_items__"


def compile_with_laps(source: str, filename: str) -> tuple[CodeType, dict[int, int]]:
    """The code, and the last line of each loop by its first."""
    counter = _LapCounter()
    tree = ast.fix_missing_locations(counter.visit(ast.parse(source, filename)))
    return compile(tree, filename, "exec", dont_inherit=True), counter.loops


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
