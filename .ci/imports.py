"""Checks that imports point down the layers, and that no files import one another in a circle.

A name is followed through re-exports to the file that defines it, so a `mod.rs` that only passes
names on depends on nothing, and nothing depends on it.
"""

import ast
import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# From the top down. Any other module is at the base.
LAYERS = [
    ["cli"],
    ["jobs"],
    ["plot"],
    ["census", "stats"],
    ["formats"],
    ["sudoku"],
    ["colouring"],
    ["certificate"],
    ["polynomial"],
    ["graph"],
    ["algebra", "sat"],
]

Name = tuple[str, ...]
Imports = dict[Path, set[Path]]

NOT_CODE = re.compile(r"""//[^\n]*|r(#*)".*?"\1|'(?:\\.|[^\\'])'|"(?:\\.|[^\\"])*\"""", re.DOTALL)
TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
USE = re.compile(r"(\bpub(?:\([\w ]+\))? )?\buse ([^;]+);")
PATH = re.compile(r"\b\w+(?:::\w+)*")


@dataclass
class Module:
    file: Path
    # What each imported name stands for, as it was written.
    aliases: dict[str, Name] = field(default_factory=dict)
    mentions: set[Name] = field(default_factory=set)


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """The names that a `use` tree brings in, each with its path."""
    prefixes: list[Name] = [()]
    for words, mark in re.findall(r"([^{},]*)([{},])", tree + ","):
        path, _, alias = words.strip().partition(" as ")
        name = prefixes[-1] + tuple(part for part in path.split("::") if part)
        if mark == "{":
            prefixes.append(name)
        elif path:
            name = name[:-1] if name[-1] == "self" else name
            yield alias or name[-1], name
        if mark == "}":
            prefixes.pop()


def read_module(file: Path) -> Module:
    module = Module(file)
    code = TESTS.sub("", NOT_CODE.sub(" ", file.read_text()))
    for exported, tree in USE.findall(code):
        for alias, name in leaves(tree):
            module.aliases[alias] = name
            if not exported:
                module.mentions.add(name)
    for path in PATH.findall(re.sub(r"\bmod \w+;|\bpub\([\w ]+\)", "", USE.sub("", code))):
        name = tuple(path.split("::"))
        if len(name) > 1 or (path in module.aliases and path[0].isupper()):
            module.mentions.add(name)
    return module


def definer(modules: dict[Name, Module], scope: Name, name: Name) -> Name | None:
    """The module that defines `name` as written in `scope`; None for a module or another crate."""
    for index, part in enumerate(name):
        alias = modules[scope].aliases.get(part)
        if index == 0 and part in ("crate", "chromadoku"):
            scope = ()
        elif part == "super":
            scope = scope[:-1]
        elif (*scope, part) in modules and (alias is None or index + 1 < len(name)):
            scope = (*scope, part)
        elif alias and (alias[0] != part or len(alias) > 1):
            if alias[0] == part and (*scope, part) not in modules:
                return None
            return definer(modules, scope, alias + name[index + 1 :])
        elif part != "self":
            return scope if index else None
    return None


def rust_imports(source: Path) -> Imports:
    modules: dict[Name, Module] = {}
    for file in sorted(source.rglob("*.rs")):
        name = file.relative_to(source).with_suffix("").parts
        modules[name[:-1] if name[-1] in ("mod", "lib") else name] = read_module(file)
    imports: Imports = {}
    for scope, module in modules.items():
        if module.file.stem != "tests":
            found = (definer(modules, scope, name) for name in module.mentions)
            imports[module.file] = {modules[m].file for m in found if m not in (None, scope)}
    return imports


def python_imports(package: Path) -> Imports:
    imports: Imports = {}
    for file in sorted(package.glob("*.py")):
        imports[file] = set()
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                inner = (node.module or "").removeprefix(package.name).lstrip(".")
                if node.level or (node.module or "").startswith(package.name):
                    names = [inner] if inner else [alias.name for alias in node.names]
                    imports[file].update(package / f"{name}.py" for name in names)
    return imports


def circles(imports: Imports) -> Iterator[str]:
    remaining = {file: set(imported) for file, imported in imports.items()}
    while True:
        try:
            graphlib.TopologicalSorter(remaining).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield "a circle: " + " -> ".join(str(file.relative_to(ROOT)) for file in circle)
            remaining[circle[0]].remove(circle[1])
        else:
            return


def upward(imports: Imports) -> Iterator[str]:
    def place(file: Path) -> tuple[str, int]:
        top = file.relative_to(ROOT / "src").with_suffix("").parts[0]
        top = "cli" if top == "main" else top
        return top, next((i for i, row in enumerate(LAYERS) if top in row), len(LAYERS))

    for file, imported in imports.items():
        top, row = place(file)
        for other in sorted(imported):
            other_top, other_row = place(other)
            # The checker of proofs must not lean on an engine that it might be checking.
            is_solver = top == "certificate" and other_top in ("polynomial", "sat")
            if is_solver or (other_top != top and other_row <= row and other_row < len(LAYERS)):
                yield f"{file.relative_to(ROOT)} may not import {other.relative_to(ROOT)}"


def main() -> int:
    rust = rust_imports(ROOT / "src")
    faults = [*upward(rust), *circles(rust), *circles(python_imports(ROOT / "python/chromadoku"))]
    print("\n".join(faults) or f"{len(rust)} files import downwards, and none in a circle")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
