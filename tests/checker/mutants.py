"""Makes every one-change mutant of a program, each named by the line that it changes."""

import ast
import copy
from typing import NamedTuple

OPERATORS = {
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
DELETABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Break, ast.Continue, ast.Return)


class Mutant(NamedTuple):
    old: str
    new: str
    source: str

    @property
    def name(self):
        return f"{self.old}  =>  {self.new}"


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def replacements(node):
    if isinstance(node, DELETABLE):
        yield ast.Pass()
    if isinstance(node, ast.Compare):
        for index, op in enumerate(node.ops):
            for other in OPERATORS.get(type(op), ()):
                yield changed(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    if isinstance(node, ast.FormattedValue):
        yield ast.Constant("")
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "int":
        yield node.args[0]
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "lower":
        yield node.func.value


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def statements(source):
    """The program's lines, without comments or blank ones."""
    return ast.unparse(ast.parse(source)).splitlines()


def mutants(source):
    original = statements(source)
    for index, node in enumerate(ast.walk(ast.parse(source))):
        for replacement in replacements(node):
            tree = ast.parse(source)
            target = list(ast.walk(tree))[index]
            mutated = ast.unparse(Swap(target, replacement).visit(tree))
            pairs = zip(original, mutated.splitlines(), strict=True)
            old, new = next(pair for pair in pairs if pair[0] != pair[1])
            yield Mutant(old.strip(), new.strip(), mutated)
