"""Seeded edits that a copier makes. They use Python's own parser, never the detector's."""

import ast
import builtins


def disguise_program(source, rng):
    """Rename every variable and function, and change the comments, quotes and spacing."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    bound = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    bound -= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    bound -= {node.arg for node in nodes if isinstance(node, ast.keyword)} | set(dir(builtins))
    names = {name: f"v{rng.randrange(10**6)}_{index}" for index, name in enumerate(sorted(bound))}
    for node in nodes:
        for field in ("id", "arg", "name"):
            if not isinstance(node, ast.alias) and getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
    indent = rng.choice(["\t", "  ", "    "])
    lines = [f"# by student {rng.randrange(10**6)}"]
    for line in ast.unparse(tree).split("\n"):
        depth = (len(line) - len(line.lstrip())) // 4
        lines.append(indent * depth + line.lstrip() + rng.choice(["", "", "\n", "  # it's \"ok"]))
    return "\n".join(lines) + "\n"


def change_constant(source, rng, kind):
    """Replace one literal of type `kind`, which is `str` or `int`."""
    tree = ast.parse(source)
    constants = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and type(n.value) is kind]
    if constants:
        rng.choice(constants).value = "Have another crack at it" if kind is str else 4321
    return ast.unparse(tree)


def add_statement(source, rng):
    tree = ast.parse(source)
    statement = ast.parse('print("Programmed by Zebedee")').body[0]
    tree.body.insert(rng.randrange(len(tree.body) + 1), statement)
    return ast.unparse(tree)


EDITS = {
    "no other change": lambda source, rng: source,
    "one string changed": lambda source, rng: change_constant(source, rng, str),
    "one number changed": lambda source, rng: change_constant(source, rng, int),
    "one line added": add_statement,
}
