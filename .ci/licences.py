"""Fails unless every crate that ships with chromadoku can be used under a permissive licence."""

import re
import subprocess
import sys

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "bzip2-1.0.6",
    "CC0-1.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_permissive(expression: str) -> bool:
    """Reads an SPDX expression, in which `/` is an old way to write OR."""
    expression = re.sub(r" WITH [\w.-]+", "", expression).replace("/", " OR ")
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if is_permissive(group[1]) else "other")
    choices = expression.split(" OR ")
    return any(all(name.strip() in PERMISSIVE for name in c.split(" AND ")) for c in choices)


def main() -> None:
    command = "cargo tree --locked --package chromadoku-python --edges no-dev"
    command += " --prefix none --format {p}|{l}"
    tree = subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout
    crates = {line.removesuffix(" (*)") for line in tree.splitlines()}
    refused = sorted(crate for crate in crates if not is_permissive(crate.partition("|")[2]))
    if refused:
        sys.exit("not permissively licensed:\n" + "\n".join(refused))
    print(f"{len(crates)} crates, all permissively licensed")


if __name__ == "__main__":
    main()
