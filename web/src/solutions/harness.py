"""Runs a solution again and again in one interpreter, each time as if it had just been started."""

import builtins
import contextlib
import gc
import linecache
import os
import sys
import threading
import traceback
import types

FILE = "solution.py"
INPUT = os.path.abspath("input.txt")
OUTPUTS = {1: os.dup(1), 2: os.dup(2)}
BUILTINS = dict(vars(builtins))
RECURSION_LIMIT = sys.getrecursionlimit()
program: types.CodeType

os.remove("/dev/stdin")
os.symlink(INPUT, "/dev/stdin")
# A tab's Python has no threads. Solutions start one only for its larger stack.
threading.stack_size = lambda size=0: 0
threading.Thread.start = lambda thread: thread.run()
threading.Thread.join = lambda thread, timeout=None: None


def prepare(source: str) -> str | None:
    """Compiles the solution, or says what is wrong with it."""
    global program
    linecache.cache[FILE] = (len(source), None, source.splitlines(True), FILE)
    try:
        program = compile(source, FILE, "exec")
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return None


def run(text: str) -> int:
    """Runs the solution on `text`, and gives its exit status."""
    open_streams(text)
    streams = [sys.stdout, sys.stderr]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = os.path.abspath(FILE)
    status = 0
    try:
        exec(program, vars(main))
    except SystemExit as ending:
        if isinstance(ending.code, int | None):
            status = ending.code or 0
        else:
            status = 1
            os.write(OUTPUTS[2], f"{ending.code}\n".encode())
    except KeyboardInterrupt:
        status = 1
    except BaseException as error:
        status = 1
        lines = traceback.format_exception(type(error), error, error.__traceback__.tb_next)
        os.write(OUTPUTS[2], "".join(lines).encode())
    for stream in [sys.stdout, *streams]:
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    # Files that the solution left open close now, not in the middle of the next run.
    sys.stdin = sys.stdout = sys.stderr = None
    vars(main).clear()
    gc.collect()
    vars(builtins).update(BUILTINS)
    sys.setrecursionlimit(RECURSION_LIMIT)
    return status


def open_streams(text: str) -> None:
    """Opens the three standard streams afresh, since `open(0)` and its like close them."""
    for number, saved in OUTPUTS.items():
        os.dup2(saved, number)
    with open(INPUT, "w", encoding="utf-8") as file:
        file.write(text)
    opened = os.open(INPUT, os.O_RDONLY)
    if opened != 0:
        os.dup2(opened, 0)
        os.close(opened)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = sys.__stderr__ = open(2, "w", encoding="utf-8", closefd=False)


# What exists by now need not be looked at by each run's collection.
gc.freeze()
