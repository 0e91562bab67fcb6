"""Checks the syntax of the program that it is given, and prints up to two lines about it.

The first names the real interpreter, since `python3` is often a script that takes longer to find it
than a case takes to run. The second is there if cases may be forked: `fork`, and the modules to load first.
"""

import ast
import importlib.util
import sys

# Loading these has no effect outside the process, and keeps nothing that differs from case to case,
# except the random states that the server renews. Any other standard module is loaded in each case.
# The server is not confined, so a module inside one of these must be listed itself.
SHAREABLE = """
    __future__ abc array bisect cmath collections collections.abc contextlib copy dataclasses datetime
    decimal enum fractions functools heapq itertools json math numbers numpy numpy.linalg numpy.random
    operator pathlib pprint queue random re statistics string struct textwrap threading traceback types typing
"""


def imported(node: ast.AST) -> "list[str]":
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module]
    return []


def package(module: str) -> str:
    return module.partition(".")[0]


def is_standard(name: str) -> bool:
    if name in sys.builtin_module_names or name == "__main__":
        return True
    spec = importlib.util.find_spec(name)
    return spec is not None and "-packages" not in (spec.origin or "-packages")


def modules_to_share(program: ast.Module) -> "list[str] | None":
    """`None` if forking is impossible, or would spare little because each case must load a library."""
    is_able = sys.implementation.name == "cpython" and sys.version_info >= (3, 8)
    if not is_able or importlib.util.find_spec("_ctypes") is None:
        return None
    # An import inside a block may never run, and the program must not find what it would have loaded.
    certain = [module for statement in program.body for module in imported(statement)]
    listed = SHAREABLE.split()
    shared = [name if name in listed else package(name) for name in certain if package(name) in listed]
    packages = {package(module) for node in ast.walk(program) for module in imported(node)}
    return shared if all(map(is_standard, packages - set(map(package, shared)))) else None


def main(path: str) -> None:
    sys.tracebacklimit = 0
    with open(path, "rb") as file:
        source = file.read()
    compile(source, path, "exec")
    print(sys.executable)
    try:
        shared = modules_to_share(ast.parse(source))
    except (RecursionError, MemoryError, ValueError):
        # The compiler takes deeper expressions than `ast` does.
        return
    if shared is not None:
        print("fork", *shared)


main(sys.argv[1])
