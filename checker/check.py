#!/usr/bin/env python3
"""Usage: check.py CERTIFICATE GRAPH.col. Read this beside its specification, docs/certificates.md.

Exit 0: valid. 1: invalid. 2: no certificate, or an unreadable graph. 3: out of memory.
"""

import gzip
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count, pairwise
from math import ceil, inf  # inf is the bound "none": there is no colouring at all.
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Vertex = str | tuple[str, str]  # A label, or under `edges` the labels of both ends, in order.
Rows = Sequence[Sequence[int]]
Joins = Callable[[Any, Any], bool]

# A shape is int, str, [item], {str: value}, {key: shape, ...}, or (shape, None) if it may be null.
RULE, COLOURING = {"rule": str}, ({str: int}, None)
CERTIFICATE = {"version": int, "colouring": COLOURING, "lower_bound": (int, None), "argument": RULE}
OPTIONAL = {"of": (str, None), "second": COLOURING, "unique": (RULE, None)}
OPTIONAL |= {"classes": ([{"vertices": [str], "weight": str}], None)}
QUESTION = {"vertices": [str], "earlier": [[int]], "lists": [([int], None)], "colours": int}
QUESTION |= {"clique": [int], "full_cliques": [[int]]}
WEIGHTS = {"weights": [int], "heaviest": int}
RULES = {
    **{name: {"vertices": [str]} for name in ("clique", "clash", "overfull")},
    **{name: {"vertex": str} for name in ("loop", "list")},
    "cones": {"vertex": str, "cones": [{"apex": str, "copies": [{str: str}]}]},
    "weights": {"vertices": [str], **WEIGHTS},
    "prices": {"vertices": [str], "weights": [str], "heaviest": str},
    "branch": {"vertices": [str], "leaves": [{"splits": [[int]], **WEIGHTS}]},
    "partition": {"vertices": [str], "size": int, "cliques": [[int]]},
    "search": QUESTION | {"steps": str},
    "refutation": QUESTION | {"encoding": str, "order": [int], "lrat": [str]},
}


def require(holds: object, failure: str) -> None:
    """Stop unless something holds. `verify` turns the failure into an exit code."""
    if not holds:
        raise ValueError(failure)


def fits(value: Any, shape: Any) -> bool:
    """Tell whether a value has a shape. A `RULE` must also have the shape that `RULES` gives it."""
    if isinstance(shape, tuple):
        return value is None or fits(value, shape[0])
    if isinstance(shape, list) and isinstance(value, list):
        return all(fits(item, shape[0]) for item in value)
    if isinstance(shape, dict) and isinstance(value, dict):
        keys = dict.fromkeys(value, shape[str]) if str in shape else shape
        whole = all(key in value and fits(value[key], keys[key]) for key in keys)
        return whole and (shape is not RULE or fits(value, RULES.get(value["rule"])))
    return type(value) is shape and (shape is not int or 0 <= value < 2**32)


def unpack(data: bytes) -> bytes:
    """Undo any gzip, and drop any byte order mark."""
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    return data.removeprefix(b"\xef\xbb\xbf")


class Problem:
    """A DIMACS graph, and the vertices to be coloured: its own, or else its edges."""

    def __init__(self, data: bytes, of: str | None) -> None:
        self.of_edges = of == "edges"
        self.demand: dict[str, bytes | int] = {}
        lines = [line.strip() for line in data.splitlines() if line.strip()]
        headers = b"\n".join(line for line in lines if line.startswith(b"p"))
        if not (header := re.fullmatch(rb"p\s+(?:edges?|col)\s+(\d+)\s+\d+", headers)):
            raise ValueError("there must be just one line like `p edge VERTICES EDGES`")
        if (size := int(header[1])) > 10**7:
            raise MemoryError
        label = {v: str(v) for v in range(1, size + 1)}
        given = (re.fullmatch(rb'c\s+label\s+(\d+)\s+(".*)', line) for line in lines)
        label |= {int(found[1]): json.loads(found[2].decode()) for found in given if found}
        self.graph: dict[str, set[str]] = {v: set() for v in label.values()}  # Loops included.
        require(len(self.graph) == len(label) == size, "a label comes twice, or has no vertex")
        self.lists: dict[Vertex, set[int]] = {}
        for line in (line for line in lines if not line.startswith((b"c", b"p"))):
            match [int(word) if word.isdigit() else word for word in line.split()]:
                case b"e", int(a), int(b) if a in label and b in label:
                    self.graph[label[a]].add(label[b])
                    self.graph[label[b]].add(label[a])
                case b"f", int(a), *own if a in label and fits(own, [int]) and 0 not in own:
                    self.lists.setdefault(label[a], set()).update(map(int, own))
                case b"n", int(a), weight if a in label:
                    self.demand[label[a]] = weight
                case words:
                    require(words[0] == b"n", f"cannot read the line {line[:80]!r}")

        self.name: dict[str, Vertex] = {v: v for v in self.graph}  # What each name stands for.
        if of in ("edges", "total"):  # See "Edges". Each has two names.
            escaped = {v: re.sub(r'(["\\])', r"\\\1", v) for v in self.graph}
            end = {v: f'"{escaped[v]}"' if "-" in v or '"' in v else v for v in self.graph}
            arcs = [(u, v) for u in self.graph for v in self.graph[u] if u != v]
            self.edges = {f"{end[u]}-{end[v]}": (min(u, v), max(u, v)) for u, v in arcs}
        if self.of_edges:
            self.name, self.lists = dict(self.edges), {}

    def make_total(self) -> None:
        """See "Other kinds". Each edge becomes a vertex, under the lesser of its names."""
        require(not self.edges.keys() & self.graph.keys(), "a vertex has the name of an edge")
        own = {ends: name for name, ends in sorted(self.edges.items(), reverse=True)}
        at = {v: {v} for v in self.graph}
        for ends, name in own.items():
            for end in ends:
                at[end].add(name)
        for clique in at.values():
            for v in clique:
                self.graph.setdefault(v, set()).update(clique - {v})
        self.name |= {name: own[ends] for name, ends in self.edges.items()}

    def make_copies(self) -> None:
        """See "Other kinds". Each vertex becomes a clique as large as its weight."""
        counts = {v: self.demand.get(v, None if self.demand else 1) for v in self.graph}
        copies = {
            v: {f"{v}#{i + 1}" for i in range(n)} for v, n in counts.items() if isinstance(n, int)
        }
        require(len(copies) == len(counts), "each vertex needs a whole number for its weight")
        near = {v: set().union(*(copies[u] for u in self.graph[v])) for v in self.graph}
        self.lists = {c: self.lists[v] for v in copies if v in self.lists for c in copies[v]}
        self.graph = {c: near[v] | copies[v] - {c} for v in copies for c in copies[v]}
        self.name = {v: v for v in self.graph}

    def vertices(self, labels: Collection[str]) -> list[Vertex]:
        """Find the vertices that some labels name, which must be distinct."""
        for label in labels:
            require(label in self.name, f"the graph lacks {label!a}")
        require(len({self.name[label] for label in labels}) == len(labels), "a vertex comes twice")
        return [self.name[label] for label in labels]

    def joined(self, u: Vertex, v: Vertex) -> bool:
        """Tell whether two vertices are neighbours. None is its own, even with a loop."""
        return u != v and (v in self.graph[u] if isinstance(u, str) else u[0] in v or u[1] in v)

    def require_clique(self, vertices: list[Vertex], positions: Collection[int]) -> None:
        """Require that the vertices at every two positions are neighbours, and so distinct."""
        require(all(p < len(vertices) for p in positions), "a position is past the end")
        for u, v in combinations([vertices[p] for p in positions], 2):
            require(self.joined(u, v), f"{u!a} and {v!a} are not neighbours")

    def colouring(self, given: dict[str, int]) -> dict[Vertex, int]:
        """Check a colouring, and give it by vertex."""
        require(all(v not in self.graph[v] for v in self.graph), "the graph has a loop")
        colour = dict(zip(self.vertices(given), given.values(), strict=True))
        for v in self.name.values():
            require(c := colour.get(v), f"{v!a} has no colour from 1")
            require(v not in self.lists or c in self.lists[v], f"{v!a} may not take colour {c}")
        for u, near in self.graph.items():
            shown = {colour[(min(u, v), max(u, v)) if self.of_edges else v] for v in near}
            proper = len(shown) == len(near) if self.of_edges else colour[u] not in shown
            require(proper, f"two neighbours are alike at {u!a}")
        return colour


def members(bits: int) -> Iterator[int]:
    """List a bit set: an int whose bit i says whether i is a member."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def cones(problem: Problem, rule: Json) -> int:
    """See "Cones". `tower` is the vertices of H, and `arcs` its edges both ways round."""
    tower = set(problem.vertices([rule["vertex"]]))
    arcs: set[tuple[Vertex, Vertex]] = set()
    for number, cone in enumerate(rule["cones"], 1):
        levels = [{v: v for v in tower}]
        for copy in cone["copies"]:
            require(set(problem.vertices(copy)) == tower, f"cone {number} does not copy just H")
            levels.append({problem.name[v]: problem.vertices([copy[v]])[0] for v in copy})
        [apex] = problem.vertices([cone["apex"]])
        new = {(upper[u], lower[v]) for lower, upper in pairwise(levels) for u, v in arcs}
        new |= {(apex, top) for top in levels[-1].values()}
        require(all(problem.joined(u, v) for u, v in new), f"cone {number} joins non-neighbours")
        arcs |= new | {(v, u) for u, v in new}
        tower |= {apex} | {v for level in levels for v in level.values()}
    return len(rule["cones"]) + 1


def independent_sets(joins: Joins, weight: dict[Any, int], goal: int) -> Iterator[int]:
    """Yield a part that weighs `goal` or more of each independent set that does, as a bit set."""
    order = sorted((v for v in weight if weight[v]), key=lambda v: -weight[v])  # Ties keep order.
    joined = [sum(1 << p for p, u in enumerate(order) if joins(u, v)) for v in order]
    stack = [(0, 0, (1 << len(order)) - 1)]
    while stack:
        chosen, total, candidates = stack.pop()
        if total >= goal:
            yield chosen
            continue
        covered, reach = 0, total  # With any of `covered`, the set weighs at most `reach`.
        while fitting := candidates & ~covered:  # Start a clique. Its first vertex is its heaviest.
            reach += weight[order[(fitting & -fitting).bit_length() - 1]]
            while fitting:
                p = (fitting & -fitting).bit_length() - 1
                if reach >= goal:  # Seek the sets in which p is the last to be covered.
                    stack.append((chosen | 1 << p, total + weight[order[p]], covered & ~joined[p]))
                covered |= 1 << p
                fitting &= joined[p]


def weights(joins: Joins, vertices: Sequence[Any], rule: Json) -> int:
    """Give the bound that `weights` and `heaviest` prove for a graph."""
    require(len(rule["weights"]) == len(vertices), "the arrays differ in length")
    weight = dict(zip(vertices, rule["weights"], strict=True))
    require(most := int(rule["heaviest"]), "`heaviest` is 0")
    require(not any(independent_sets(joins, weight, most + 1)), "a class weighs more")
    return -(-int(sum(weight.values())) // most)


def prices(problem: Problem, rule: Json) -> Fraction:
    """See "Other kinds". Give the bound on the fractional chromatic number."""
    texts = [*rule["weights"], rule["heaviest"]]
    require(all(re.fullmatch("[1-9][0-9]*", text) for text in texts), "a price is no whole number")
    *whole, most = map(int, texts)
    weights(
        problem.joined, problem.vertices(rule["vertices"]), {"weights": whole, "heaviest": most}
    )
    return Fraction(sum(whole), most)


def shares(problem: Problem, classes: list[Json]) -> Fraction:
    """See "Other kinds". Give the weight of a fractional colouring."""
    require(not problem.lists, "there are lists")
    covered, total = dict.fromkeys(problem.name.values(), Fraction()), Fraction()
    for each in classes:
        require(re.fullmatch("[0-9]+(/[1-9][0-9]*)?", each["weight"]), "a weight is no fraction")
        members = problem.vertices(each["vertices"])
        require(
            not any(problem.joined(*pair) for pair in combinations(members, 2)),
            "a class has an edge",
        )
        total += (weight := Fraction(each["weight"]))
        covered |= {v: covered[v] + weight for v in members}
    require(all(share >= 1 for share in covered.values()), "a vertex is not covered")
    return total


def branch(problem: Problem, vertices: list[Vertex], leaves: list[Json]) -> int:
    """See "Branch". A case is its positions that are left, and its edges both ways round."""
    places = range(len(vertices))
    arcs = {(p, q) for p in places for q in places if problem.joined(vertices[p], vertices[q])}
    cases, bounds = [(set(places), arcs)], []
    for leaf in leaves:
        require(cases, "a leaf comes after the last case")
        left, arcs = cases.pop()
        for split in leaf["splits"]:
            require(len(split) == len(left & set(split)) == 2, "a split needs two positions left")
            require((pair := tuple(split)) not in arcs, "a split is on two neighbours")
            cases.append((left, arcs | {pair, pair[::-1]}))
            gained = {(pair[0], p) for p in left if (pair[1], p) in arcs}
            left, arcs = left - {pair[1]}, arcs | gained | {(q, p) for p, q in gained}
        bounds.append(weights(lambda p, q: (p, q) in arcs, places, leaf))  # noqa: B023
        require(all(p in left for p in places if leaf["weights"][p]), "a merged vertex has weight")
    require(not cases, "the leaves end before the cases do")
    return min(bounds)


def partition(problem: Problem, labels: list[str], size: int, cliques: Rows) -> int:
    """See "Partition". K classes can cover the n vertices only if they are disjoint."""
    n, ones, joins = len(labels), dict.fromkeys(problem.vertices(labels), 1), problem.joined
    require(n >= 1 and size >= 1 and n % size == 0, "`size` must divide n, and n be at least 1")
    for clique in cliques:
        require(len(clique) == n // size, f"a clique does not have {n // size} vertices")
        problem.require_clique(list(ones), clique)
    require(not any(independent_sets(joins, ones, size + 1)), f"a class can be more than {size}")
    masks = [sum(1 << p for p in clique) for clique in cliques]
    classes = [c for c in independent_sets(joins, ones, size) if all(c & mask for mask in masks)]
    holding = [sum(1 << i for i, c in enumerate(classes) if c >> p & 1) for p in range(n)]
    stack = [((1 << n) - 1, (1 << len(classes)) - 1)]
    while stack:
        uncovered, usable = stack.pop()
        require(uncovered, f"{n // size} independent sets do cover the vertices")
        for i in members(min((holding[p] & usable for p in members(uncovered)), key=int.bit_count)):
            rest = usable
            for p in members(classes[i]):
                rest &= ~holding[p]
            stack.append((uncovered & ~classes[i], rest))
    return n // size + 1


def question(problem: Problem, rule: Json, first: dict[Vertex, int] | None = None) -> float:
    """See "Questions". Under `unique`, `first` is the colouring to differ from."""
    vertices = problem.vertices(rule["vertices"])
    earlier, lists, k, clique = rule["earlier"], rule["lists"], rule["colours"], rule["clique"]
    require(len(vertices) == len(earlier) == len(lists), "the arrays differ in length")
    escapes: list[int] = []  # The colours that the problem allows a vertex, and `lists` does not.
    for p, (v, own) in enumerate(zip(vertices, lists, strict=True)):
        require(all(a < b for a, b in pairwise([*earlier[p], p])), f"earlier[{p}] is bad")
        require(all(a < b for a, b in pairwise([0, *(own or [])])), f"lists[{p}] is bad")
        require(all(problem.joined(vertices[q], v) for q in earlier[p]), f"earlier[{p}] is no edge")
        if own is None:
            escapes += (c for c in problem.lists.get(v, {k + 1}) if c > k)
        else:  # Of the first len(own) + 1 colours, one is not on the list.
            escapes += problem.lists.get(v, set(range(1, len(own) + 2))) - set(own)

    require(len(clique) <= k, "`clique` has more vertices than there are colours")
    require(not clique or all(own is None for own in lists), "`clique` comes with lists")
    free = {p for p, own in enumerate(lists) if own is None} - set(clique)
    require(not free or k <= len(vertices), "there are more colours than vertices")
    held = {p: [colour] for colour, p in enumerate(clique, 1)}
    options = [range(1, k + 1) if p in free else held.get(p, own) for p, own in enumerate(lists)]
    palette = sorted({colour for own in options for colour in own})
    require(all(len(c) >= len(palette) for c in rule["full_cliques"]), "a full clique is short")
    for positions in [clique, *rule["full_cliques"]]:
        problem.require_clique(vertices, positions)

    known = None if first is None else [first[v] for v in vertices]
    if known is not None:
        require(set(vertices) == set(problem.name.values()), "these are not all the vertices")
        require(all(c in options[p] for p, c in enumerate(known)), "`colouring` leaves the options")
        require(not clique, "`clique` renames colours")
    if rule["rule"] == "search":
        search(rule, options, palette, known)
    else:
        require(rule["encoding"] == "partial-order", "the encoding is not partial-order")
        require(free.issuperset(rule["order"]), "`order` has a vertex that is not free")
        require(known is None or not rule["order"], "`order` renames colours")
        replay(rule["lrat"], list(formula(rule, options, palette, known)))
    return min(escapes, default=inf)


def search(rule: Json, options: Rows, palette: list[int], known: list[int] | None) -> None:
    """See "Search". `left[c]` is the bit set of the positions that still have colour c."""
    left = {c: sum(1 << p for p, own in enumerate(options) if c in own) for c in palette}
    just_known = {c: sum(1 << p for p, own in enumerate(known or []) if c == own) for c in palette}
    cliques = [sum(1 << p for p in clique) for clique in rule["full_cliques"]]
    joined = [sum(1 << q for q in earlier) for earlier in rule["earlier"]]
    for p, earlier in enumerate(rule["earlier"]):
        for q in earlier:
            joined[q] |= 1 << p

    def settle(left: dict[int, int], spread: int) -> int | None:
        """Give None if dead, or else `spread`: the positions whose one colour neighbours lost."""
        before = None
        while left != before:
            before, some, several = left.copy(), 0, 0
            for has in left.values():
                some, several = some | has, several | some & has
            if some.bit_count() < len(options):
                return None
            for c in palette:
                for p in members(before[c] & ~several & ~spread):
                    left[c] &= ~joined[p]
            for c in palette:
                for clique in cliques:
                    if not (holders := left[c] & clique):
                        return None
                    if holders & several and holders.bit_count() == 1:
                        left |= {d: left[d] & ~holders for d in palette if d != c}
            spread = some & ~several
        return None if known is not None and left == just_known else spread

    spread = None if any(c.bit_count() > len(palette) for c in cliques) else settle(left, 0)
    stack = []  # For each guess, `left` and `spread` as they will be once it is taken back.
    for number, step in enumerate(filter(None, rule["steps"].split(" ")), 1):
        guess = re.fullmatch(r"([0-9]{1,10}):([0-9]{1,10})(\+?)", step)
        if not guess or spread is None:
            raise ValueError(f"guess {number} cannot be read, or the search is over")
        p, c = int(guess[1]), int(guess[2])
        require(left.get(c, 0) >> p & 1, f"guess {number} gives a colour that is not left")
        struck = [d for d in palette if d >= c and left[d] >> p & 1] if guess[3] else [c]
        require(known is None or not guess[3], f"guess {number} renames colours")
        require(all(left[d] == left[c] for d in struck), f"guess {number} swaps unlike colours")
        stack.append((left | {d: left[d] & ~(1 << p) for d in struck}, spread))
        left |= {d: left[d] & ~(1 << p) for d in palette if d != c}
        spread = settle(left, spread)
        while spread is None and stack:
            left, saved = stack.pop()
            spread = settle(left, saved)
    require(spread is None, "the guesses run out before the search is over")


def formula(rule: Json, options: Rows, palette: list[int], known: list[int] | None) -> Rows:
    """See "Refutation". Until the last line, 0 stands for a literal that does not exist."""
    clauses: list[list[int]] = []
    has: list[dict[int, int]] = [{} for _ in options]
    fresh = count(1)
    for p, own in enumerate(options):
        if not own:
            clauses.append([])
        before = 0
        for c in own:
            has[p][c], above = next(fresh), 0 if c == own[-1] else next(fresh)
            clauses.append([-before, has[p][c], above])
            clauses += filter(all, ([-has[p][c], before], [-above, before], [-has[p][c], -above]))
            before = above
        for q in rule["earlier"][p]:
            clauses += ([-has[p][c], -has[q][c]] for c in own if c in has[q])
    clauses += ([has[p].get(c, 0) for p in full] for full in rule["full_cliques"] for c in palette)
    named = max([len(rule["clique"]), *(own[-1] for own in rule["lists"] if own)])
    for c in range(named + 1, rule["colours"]) if rule["order"] else ():
        seen = 0
        for p in rule["order"]:
            now = next(fresh)
            clauses += [-has[p][c + 1], seen], [-now, seen, has[p][c]]
            clauses += filter(all, ([-seen, now], [-has[p][c], now]))
            seen = now
    if known is not None:
        clauses.append([-has[p][c] for p, c in enumerate(known)])
    return [[x for x in clause if x] for clause in clauses]


def replay(lrat: list[str], clauses: list[Sequence[int]]) -> None:
    """Check that each line follows from earlier clauses, and that the last is empty."""
    variables = max((abs(x) for clause in clauses for x in clause), default=0)
    pattern = re.compile(r" *(N)((?: +-?N)*) +0((?: +N)*) +0 *".replace("N", "[1-9][0-9]{0,9}"))
    for index, text in enumerate(lrat):
        place, number = f"lrat[{index}]", len(clauses) + 1
        if not (line := pattern.fullmatch(text)) or int(line[1]) != number:
            raise ValueError(f"{place} cannot be read, or is not numbered {number}")
        literals, hints = list(map(int, line[2].split())), list(map(int, line[3].split()))
        require(all(abs(x) <= variables for x in literals), f"{place} has an unknown variable")
        require(max(hints, default=0) < number, f"{place} has a hint that is no earlier clause")
        false, several = set(literals), f"{place} has a hint with several literals not false"
        for hint in hints:
            if not (remaining := set(clauses[hint - 1]) - false):
                break
            require(len(remaining) == 1, several)
            false.add(-remaining.pop())
        else:
            raise ValueError(f"{place} runs out of hints")
        clauses.append(literals)
    require(lrat and not clauses[-1], "`lrat` does not end with the empty clause")


def proves(problem: Problem, rule: Json) -> float:
    """See "The rules". Give the bound that an argument proves."""
    match rule["rule"]:
        case "loop":
            require(rule["vertex"] in problem.graph.get(rule["vertex"], ()), "there is no loop")
            return inf
        case "list":
            require(rule["vertex"] in problem.lists, "there is no list")
            return min(problem.lists[rule["vertex"]], default=inf)
        case "overfull":
            require(problem.of_edges, "the certificate is not of edges")
            inside = set(rule["vertices"]) & problem.graph.keys()
            require(len(inside) == len(rule["vertices"]) >= 2, "it needs 2 or more known vertices")
            edges = sum(u < v for u in inside for v in problem.graph[u] & inside)
            return -(-edges // (len(inside) // 2))
        case "cones":
            return cones(problem, rule)
        case "clique":
            problem.require_clique(problem.vertices(rule["vertices"]), range(len(rule["vertices"])))
            return len(rule["vertices"])
        case "clash":
            require(len(pair := problem.vertices(rule["vertices"])) == 2, "it needs two vertices")
            problem.require_clique(pair, (0, 1))
            one, other = (problem.lists.get(v, set()) for v in pair)
            require(len(one) == 1 and one == other, "the lists are not the same one colour")
            return inf
        case "weights":
            return weights(problem.joined, problem.vertices(rule["vertices"]), rule)
        case "prices":
            return ceil(prices(problem, rule))
        case "branch":
            return branch(problem, problem.vertices(rule["vertices"]), rule["leaves"])
        case "partition":
            return partition(problem, rule["vertices"], rule["size"], rule["cliques"])
    return question(problem, rule)


def verify(certificate: Path, graph: Path) -> tuple[int, str]:
    """Give the exit code and the verdict. `code` and `step` say what a failure would mean."""
    try:
        code, step = 2, "no certificate"
        claim = json.loads(unpack(certificate.read_bytes()).decode())
        require(fits(claim, {"version": int}) and claim["version"] == 1, "it is not version 1")
        claim = dict.fromkeys(OPTIONAL) | claim
        for key, shape in (CERTIFICATE | OPTIONAL).items():
            require(fits(claim, {key: shape}), f"`{key}` is missing, or has the wrong shape")
        require(
            claim["of"] in (None, "vertices", "edges", "total", "copies"), "`of` is unknown here"
        )
        step = "unreadable graph"
        problem = Problem(unpack(graph.read_bytes()), claim["of"])
        loops = [v for v in problem.graph if v in problem.graph[v]]
        for v in (ignored := [] if claim["argument"]["rule"] == "loop" else loops):
            problem.graph[v].remove(v)  # See "Loops".
        if claim["of"] in ("total", "copies"):
            problem.make_total() if claim["of"] == "total" else problem.make_copies()

        code, step = 1, "invalid: colouring"
        first = None if claim["colouring"] is None else problem.colouring(claim["colouring"])
        upper = inf if first is None else max(first.values(), default=0)
        lower = inf if claim["lower_bound"] is None else claim["lower_bound"]
        step = f"invalid: argument ({(name := claim['argument']['rule'])})"
        require((bound := proves(problem, claim["argument"])) >= lower, f"it proves only {bound}")
        proved = "No colouring exists" if lower == inf else f"Lower bound {lower}"
        said = ["valid", f"{proved}, by the rule `{name}`."]
        said += ["The graph's loops are ignored."] if ignored else []
        if first is not None:
            said.append(f"Upper bound {upper}" + (", which is optimal." if lower == upper else "."))
        if claim["classes"] is not None:
            step = "invalid: classes"
            require(name == "prices", "only the rule `prices` bounds them")
            least, most = prices(problem, claim["argument"]), shares(problem, claim["classes"])
            said.append(f"The fractional chromatic number is from {least} to {most}.")
        if claim["second"] is not None:
            step = "invalid: second"
            second = problem.colouring(claim["second"])
            require(first is not None and first != second, "there is no other `colouring`")
            said.append(f"A second colouring has highest colour {max(second.values())}.")
        if (rule := claim["unique"]) is not None:
            step = f"invalid: unique ({rule['rule']})"
            require(first is not None, "there is no `colouring`")
            require(rule["rule"] in ("search", "refutation"), "only a search or refutation will do")
            require((bound := question(problem, rule, first)) > upper, f"it proves only {bound}")
            said.append(f"Unique with colours up to {bound - 1}." if bound < inf else "Unique.")
        return 0, "\n".join(said)
    except (ValueError, OSError, EOFError, zlib.error, RecursionError) as error:
        return code, f"{step}: {error}"
    except MemoryError:
        return 3, "out of memory: nothing was decided"
    except KeyboardInterrupt:
        return 130, "interrupted: nothing was decided"


if __name__ == "__main__":
    code, verdict = verify(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else (2, __doc__)
    try:
        print(verdict, file=sys.stdout if code < 2 else sys.stderr, flush=True)
    finally:  # A closed pipe must neither change the exit code nor give a traceback.
        os._exit(code)
