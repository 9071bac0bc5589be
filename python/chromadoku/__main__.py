"""The `chromadoku` command, as the wheel installs it."""

import sys

from . import _core


def main() -> None:
    """Run it with this process's arguments, and exit with its status."""
    _core.run_command(["chromadoku", *sys.argv[1:]])


if __name__ == "__main__":
    main()
