"""Who calls what, according to jedi. Prints the Truth that score.ts describes.   python3 python.py <project>"""

import ast
import json
import sys
from pathlib import Path

import jedi
from jedi.inference.gradual import typeshed

# jedi ships stubs of popular packages, and would bind a corpus's calls to those in place of its source.
all_stubs = typeshed._get_typeshed_directories
typeshed._get_typeshed_directories = lambda version: [each for each in all_stubs(version) if not each.is_third_party]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
root = Path(sys.argv[1])
project = jedi.Project(root, added_sys_path=[str(root)])
environment = jedi.InterpreterEnvironment()
sources = {path: path.read_text(encoding="utf-8-sig") for path in sorted(root.rglob("*.py"))}
trees = {path: ast.parse(text) for path, text in sources.items()}
by_place = {}
unbound = set()


def declare(path, scope, owner):
    """Overloads, and a property with its setter, are siblings with one name and share a declaration."""
    siblings = {}
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop(0)
        if isinstance(node, FUNCTIONS):
            kind = "method" if isinstance(owner, ast.ClassDef) else "function"
            # Python makes these calls itself, and jedi does not report them.
            is_implicit = node.name.startswith("__") and node.name.endswith("__")
            is_property = any(ast.unparse(mark).endswith(("property", ".setter")) for mark in node.decorator_list)
            blank = {"name": node.name, "file": path.relative_to(root).as_posix(), "lines": [], "callers": [], "dispatch": []}
            declaration = siblings.setdefault(node.name, {**blank, "kind": "other" if is_implicit or is_property else kind})
            declaration["lines"].append(node.lineno)
            declaration["endLine"] = node.end_lineno
            by_place[path, node.lineno] = declaration
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            declare(path, node, node)
        else:
            pending[:0] = ast.iter_child_nodes(node)


def callees(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield node.func
        yield from getattr(node, "decorator_list", [])


def resolve(path, tree):
    script = jedi.Script(sources[path], path=path, project=project, environment=environment)
    lines = sources[path].split("\n")
    file = path.relative_to(root).as_posix()
    for callee in callees(tree):
        if not isinstance(callee, (ast.Name, ast.Attribute)):
            continue
        name = callee.id if isinstance(callee, ast.Name) else callee.attr
        # ast counts bytes, and jedi characters.
        column = len(lines[callee.end_lineno - 1].encode()[: callee.end_col_offset].decode()) - 1
        try:
            targets = script.goto(callee.end_lineno, column, follow_imports=True)
            # After `append = text.append`, goto stops at the assignment.
            if isinstance(callee, ast.Name) and any(target.type == "statement" for target in targets):
                targets = script.infer(callee.end_lineno, column)
        except Exception:  # jedi fails on some valid code
            targets = []
        # jedi takes a method of an enum for one of its members.
        if all(target.type == "instance" for target in targets):
            unbound.add(f"{file}:{name}")
        for target in targets:
            declaration = by_place.get((target.module_path, target.line))
            if declaration and target.type == "function":
                declaration["callers"].append({"file": file, "line": callee.end_lineno})


for path, tree in trees.items():
    declare(path, tree, tree)
for path, tree in trees.items():
    resolve(path, tree)
declarations = list({id(declaration): declaration for declaration in by_place.values()}.values())
json.dump({"declarations": declarations, "unbound": sorted(unbound)}, sys.stdout)
