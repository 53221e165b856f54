"""Who calls what in C and C++, according to libclang. Prints the Bindings that bindings.ts describes.

   /usr/bin/python3 clang_calls.py <project>      with Debian's python3-clang
"""

import json
import sys
from pathlib import Path

from clang.cindex import CursorKind, Index

FUNCTIONS = (CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE)
NAMES = (CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR)
root = Path(sys.argv[1]).resolve()
# The build is not run, so every folder with a header, and the one above it, is searched. Not for <…>, unless named so.
folders = sorted({folder for path in root.rglob("*.h*") for folder in (path.parent, path.parent.parent)})
options = [f"-I{folder}" if folder.name == "include" else f"-iquote{folder}" for folder in folders]
functions, mentions, checked, walked = {}, set(), set(), set()


def place(cursor):
    location = cursor.location
    path = location.file and Path(location.file.name).resolve()
    return (path.relative_to(root).as_posix(), location.line) if path and path.is_relative_to(root) else None


def walk(top, file):
    for cursor in top.walk_preorder():
        try:
            kind = cursor.kind
            target = cursor.referenced if kind in NAMES else None
            if target and target.kind in FUNCTIONS and place(target):
                # An instance of a template has a name of its own, and the template's place.
                mentions.add((file, cursor.location.line, *place(target), target.spelling))
        except ValueError:  # a kind that the bindings do not know
            continue
        if kind in FUNCTIONS and not cursor.spelling.startswith("operator"):
            known = functions.setdefault((place(cursor.canonical), cursor.spelling), {"name": cursor.spelling, "places": []})
            known["kind"] = "method" if kind == CursorKind.CXX_METHOD else "function"
            here = {"file": file, "line": cursor.location.line}
            known["places"].insert(0 if cursor.is_definition() else len(known["places"]), here)


index = Index.create()
for path in sorted(path for path in root.rglob("*") if path.suffix in (".c", ".cc", ".cpp")):
    for top in index.parse(str(path), options).cursor.get_children():
        at = top.location.file and str(root) in top.location.file.name and place(top)
        # A table of constants is long and calls nothing.
        is_table = at and top.extent.end.line - at[1] > 100 and top.kind == CursorKind.VAR_DECL
        if at and not is_table and (at, top.extent.start.offset) not in walked:
            walked.add((at, top.extent.start.offset))
            checked.add(at[0])
            walk(top, at[0])

rows = [{"file": f, "line": n, "name": name, "of": {"file": to, "line": at}} for f, n, to, at, name in sorted(mentions)]
json.dump({"functions": list(functions.values()), "mentions": rows, "checked": sorted(checked)}, sys.stdout)
