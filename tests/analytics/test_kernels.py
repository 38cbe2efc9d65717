"""numba recompiles a kernel only when its own file changes. Whatever it took from another of our
files, a constant or a function, would stay as it was before an upgrade."""

import ast
from pathlib import Path

import pytest

import analytics

ROOT = Path(analytics.__file__).parent


def imported_from(tree, package):
    """The names that a module takes from a package, or by a relative import from its own."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found = [(a.name, a.asname or a.name.partition(".")[0]) for a in node.names]
        elif isinstance(node, ast.ImportFrom):
            source = "analytics" if node.level else node.module
            found = [(source, a.asname or a.name) for a in node.names]
        else:
            continue
        names |= {name for source, name in found if source.partition(".")[0] == package}
    return names


def borrowed(source):
    """Our own imported names that a file of kernels uses, other than as types."""
    tree = ast.parse(source)
    if not imported_from(tree, "numba"):
        return set()
    for node in ast.walk(tree):
        node.annotation = node.returns = None
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return used & imported_from(tree, "analytics")


def test_kernels_take_only_types_from_our_other_files():
    found = {str(path): borrowed(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}
    assert {path: names for path, names in found.items() if names} == {}, "Pass them as arguments."


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("from analytics.a import N, T\n@njit\ndef f(x: T) -> T: return N", {"N"}),
        ("from analytics.a import N as M\nTWICE = 2 * M", {"M"}),
        ("from . import a\n@njit\ndef f(): return a.g()", {"a"}),
        ("import analytics.a\n@njit\ndef f(): return analytics.a.N", {"analytics"}),
    ],
)
def test_borrowing_is_noticed(source, names):
    assert borrowed(f"from numba import njit\n{source}") == names
    assert not borrowed(source)
