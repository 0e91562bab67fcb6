#!/usr/bin/env python3
"""Rewrites src/start.order: the functions that a short run calls, which the linker then puts side by side.

It needs Valgrind, and a release build with its symbols. A list that is out of date costs only time.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

LIST = Path(__file__).resolve().parents[1] / "src" / "start.order"
# One reads moves, and one searches.
PROBLEMS = ["17470", "17406"]
SCRIPT = "grid 9 9; var n = 0; repeat 3 { n += 1; turn; shift down by n; rotate 5 5 n }; print sum; print"
# What differs from one build to the next, in each of the two ways that Rust spells a symbol.
HASH = re.compile(r"(?<=17h)[0-9a-f]{16}E.*|(?<=Cs)[0-9A-Za-z]+_")


def called(command: list[str], given: bytes) -> list[str]:
    with tempfile.NamedTemporaryFile("r") as profile:
        valgrind = ["valgrind", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={profile.name}"]
        subprocess.run([*valgrind, *command], input=given, capture_output=True, check=True)
        names = re.findall(r"^c?fn=\(\d+\) (_[ZR][\w.$]+)", profile.read(), re.MULTILINE)
    return sorted({HASH.sub("*", name) for name in names})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    binary = parser.parse_args().binary
    names = []
    for problem in PROBLEMS:
        given = subprocess.check_output([binary, "gen", problem, "--size", "max"])
        names += called([binary, "solve", problem], given)
    names += called([binary, "-e", SCRIPT], b"")
    LIST.write_text("".join(f"{name}\n" for name in dict.fromkeys(names)))


if __name__ == "__main__":
    main()
