"""NumPy's and pandas' default sorts order equal values differently from processor to processor."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
UNSTABLE = {"argsort", "sort_values", "sort_index"}


def orders_ties_by_chance(node):
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
        return False
    kinds = [word.value.value for word in node.keywords if word.arg == "kind"]
    if node.func.attr in UNSTABLE:
        return kinds not in (["stable"], ["mergesort"])
    return node.func.attr == "argpartition"


def test_every_sort_that_gives_an_order_is_stable():
    found = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for package in ("analytics", "bot", "storage")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if orders_ties_by_chance(node)
    ]
    assert found == [], 'add kind="stable"'
