"""Rules of the layout that import-linter cannot hold."""

import ast
import pkgutil
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ("analytics", "bot", "storage")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def modules(*folders):
    files = (file for folder in folders for file in sorted((ROOT / folder).rglob("*.py")))
    return {str(file.relative_to(ROOT)): ast.parse(file.read_text("utf-8")) for file in files}


def imported_packages(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def public_definitions(parent):
    for node in parent.body:
        if isinstance(node, DEFINITIONS) and not node.name.startswith("_"):
            yield node
            if isinstance(node, ast.ClassDef):
                yield from public_definitions(node)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [("tests", {"benchmarks"}), ("benchmarks", {"tests"}), ("testbed", {"tests", "benchmarks"})],
)
def test_tests_and_benchmarks_share_only_the_testbed(folder, forbidden):
    trees = modules(folder)
    assert [name for name, tree in trees.items() if forbidden & {*imported_packages(tree)}] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*SOURCE, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for name, tree in modules(*SOURCE).items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(name)
    assert {name: files for name, files in places.items() if len(files) > 1} == {}


def test_every_public_function_has_a_docstring():
    lacking = [
        f"{name}:{node.name}"
        for name, tree in modules(*SOURCE).items()
        if "migrations" not in name
        for node in public_definitions(tree)
        if not isinstance(node, ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert lacking == []


def test_every_function_named_by_a_string_exists():
    named = {
        node.value
        for tree in modules(*SOURCE).values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and re.fullmatch(r"bot(\.\w+)+:\w+", str(node.value))
    }
    assert len(named) > 40
    assert [name for name in named if not callable(pkgutil.resolve_name(name))] == []
