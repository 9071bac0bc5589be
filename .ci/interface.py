"""Compares the public interface with its record in `.ci/interface/`.

A line that leaves a record breaks users' programs. `--record` adds new lines, and never drops one.
It needs the debug build, the output of `cargo doc`, and the Python package.
"""

import dataclasses
import html
import importlib
import inspect
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUZZLE = "1.....2..3.....4"
# Between them, these runs print every JSON key.
RUNS = [
    f"solve {PUZZLE} 123",
    f"count {PUZZLE}",
    "verify 1234234134124123",
    "explain data/puzzle.txt",
    "explain data/puzzle.txt --method backtracking --steps 100",
    f"rate {PUZZLE}",
    f"rate {PUZZLE} --scale se",
    "explain data/puzzles.txt --method advanced",
    f"explain {PUZZLE} --attempt 11....2..3.....4",
    "generate sudoku:4",
    "generate sudoku:4 --rating 1..2",
    "graph petersen",
    "info petersen Cl --spectrum",
    "info data/enrolments.csv",
    "info petersen --symmetry",
    f"canonical {PUZZLE} 12..{'1234' * 15}",
    "census petersen Cl --show girth --tally girth",
    "census mycielski:7 --where vertex_critical --tally edges --time-limit 0",
    "solve data/puzzle.txt",
    "colour petersen",
    "colour cycle:5 --method backtracking --steps",
    f"colour --puzzle {PUZZLE} --steps",
    "colour petersen --colours 2",
    "colour petersen --certificate target/proof.json",
    f"solve {PUZZLE} --certificate target/unique.json",
    "check target/proof.json --graph petersen",
    "check target/proof.json --graph cycle:5",
    "colour petersen --kind fractional --certificate target/fractional.json",
    "check target/fractional.json --graph petersen",
    "colour data/enrolments.csv --kind clashes --colours 2 --certificate target/part.json",
    "colour data/enrolments.csv --capacity 1",
    "critical petersen",
    "critical petersen --colours 3",
    "independent-set petersen",
    "independent-set petersen --check 0,1",
    "polynomial cycle:4 --at 3 --roots --steps --factored",
    "polynomial cycle:4 --basis tree --to latex",
    "polynomial cycle:4 --kind tutte --at 1:1 --steps --factored",
    "polynomial cycle:4 --kind symmetric",
    "stats colouring petersen --trials 1",
    f"stats solvers {PUZZLE}",
    "stats polynomials petersen --roots",
]
MODULES = ["chromadoku", "chromadoku.stats", "chromadoku.dask"]
# Objects whose keys are the user's labels or numbers.
MAPS = {"colouring", "precolouring", "values"}
# Rustdoc's lists of what the compiler and other crates implement for everyone.
BLANKET = 'id="blanket-implementations"'


def chromadoku(*arguments: str) -> str:
    command = [str(ROOT / "target/debug/chromadoku"), *arguments]
    return subprocess.run(command, check=False, capture_output=True, text=True, cwd=ROOT).stdout


def rust() -> Iterator[str]:
    docs = ROOT / "target/doc/chromadoku"
    for page in docs.rglob("*.*.html"):
        item = re.sub(r"\b\w+\.(\w+)\.html$", r"\1", "::".join(page.relative_to(docs).parts))
        source = page.read_text(encoding="utf-8").partition(BLANKET)[0]
        parts = re.findall(r'<h[34] class="code-header">(.*?)</h[34]>', source, re.DOTALL)
        parts += re.findall(r'id="structfield\.\w+".*?<code>(.*?)</code>', source, re.DOTALL)
        for declaration in re.findall(r'item-decl">(.*?)</pre>', source, re.DOTALL):
            # Fields and variants have lines of their own, since more may come.
            parts.append(declaration.partition("{")[0])
        for part in parts:
            text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", part)).split())
            if is_ours(text):
                yield f"{item}: {text}"


def is_ours(text: str) -> bool:
    """Leaves out what changes with the compiler: traits' own methods, and marker traits."""
    if text.startswith("impl"):
        return not re.search(r"!|Freeze|Structural|Unwind|Unpin", text)
    return not text.startswith("fn ")


def flags(*command: str) -> Iterator[str]:
    page = chromadoku(*command, "-h")
    name = " ".join(("chromadoku", *command))
    for entry in re.split(r"\n(?= +(?:-\w, )?--)", page)[1:]:
        flag = re.findall(r"--[\w-]+", entry)[0]
        yield f"{name} {flag}"
        for values in re.findall(r"\[possible values: (.*?)\]", " ".join(entry.split())):
            yield from (f"{name} {flag} {value}" for value in values.split(", "))
    listed = page.partition("Commands:\n")[2].partition("\n\n")[0]
    for subcommand in re.findall(r"^  (?!help)([\w-]+)", listed, re.MULTILINE):
        yield from flags(*command, subcommand)


def keys(value: object, path: str) -> Iterator[str]:
    if isinstance(value, list):
        for element in value:
            yield from keys(element, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in MAPS:
                yield from keys(inner, f"{path}.{key}")


def json_keys() -> Iterator[str]:
    for run in RUNS:
        words = run.split()
        command = " ".join(words[: 2 if words[0] == "stats" else 1])
        for line in chromadoku(*words, "--json").splitlines():
            yield from keys(json.loads(line), command)


def members(name: str, value: object) -> Iterator[str]:
    yield name
    if inspect.isclass(value) and not issubclass(value, BaseException):
        # What a standard base class adds changes with the version of Python.
        ours = [base for base in value.__mro__ if base.__module__.startswith("chromadoku")]
        own = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
        if not dataclasses.is_dataclass(value):
            yield from members(name, vars(value).get("__init__"))
        for member in (member for member in own if not member.startswith("_")):
            yield from members(f"{name}.{member}", getattr(value, member, None))
    elif inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        for position, parameter in enumerate(p for p in parameters if p.name != "self"):
            place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
            need = "required" if parameter.default is parameter.empty else "optional"
            if parameter.kind is parameter.VAR_KEYWORD:
                place, need = "keywords", "optional"
            yield f"{name}({parameter.name}): {place}, {need}"


def python() -> Iterator[str]:
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))


def main() -> None:
    sources: dict[str, Callable[[], Iterator[str]]] = {
        "rust": rust,
        "flags": flags,
        "json": json_keys,
        "python": python,
    }
    faults = []
    for name, lines in sources.items():
        path = ROOT / f".ci/interface/{name}.txt"
        recorded, current = set(path.read_text(encoding="utf-8").splitlines()), set(lines())
        faults += [f"broken: {line}" for line in sorted(recorded - current)]
        if "--record" in sys.argv:
            path.write_text("\n".join(sorted(recorded | current)) + "\n", encoding="utf-8")
        else:
            faults += [f"new, so run with --record: {line}" for line in sorted(current - recorded)]
    if faults:
        sys.exit("\n".join(faults))
    print("the interface matches its record")


if __name__ == "__main__":
    main()
