import subprocess
import sys
from pathlib import Path


def test_the_package_installs_the_command():
    command = Path(sys.executable).with_name("chromadoku")
    solved = subprocess.run(
        [command, "solve"], input="1.....2..3.....4", capture_output=True, text=True
    )
    assert (solved.returncode, solved.stdout) == (0, "1243342143122134\n")
    assert (
        subprocess.run(
            [command, "colour", "petersen", "--colours", "2"], capture_output=True
        ).returncode
        == 1
    )
