import ast
import shutil
from importlib.util import resolve_name
from pathlib import Path

import pytest

import inme
from inme.core import code_version
from inme.core.cache import cached
from inme.core.code_version import Code, bare, imports
from inme.experiment.evaluation import code_of
from inme.experiment.runs import Run
from inme.ontology.toy import toy

PACKAGE = Path(inme.__file__).parent


def test_the_quick_reading_of_each_module_agrees_with_the_parser():
    for path in PACKAGE.glob("*/**/*.py"):
        source = path.read_text(encoding="utf-8")
        package, tree, names = (
            ".".join(path.parent.relative_to(PACKAGE.parent).parts),
            ast.parse(source),
            set(),
        )
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
                node.body = node.body[1:]
        assert imports(bare(source), package) >= names, path
        if all(getattr(node, "body", True) for node in ast.walk(tree)):  # else a docstring was a whole body
            assert ast.dump(ast.parse(bare(source))) == ast.dump(tree), path


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Change a module in a copy of the package, from which the versions are now read."""

    def forget():
        code_version._source.cache_clear()
        code_version._imported.cache_clear()

    def change(name, old, new):
        path = tmp_path / "inme" / name
        assert old in path.read_text(encoding="utf-8")
        path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        forget()

    shutil.copytree(PACKAGE, tmp_path / "inme", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(inme, "__file__", str(tmp_path / "inme" / "__init__.py"))
    yield change
    forget()


CODE = ("\n__all__", "\nedited = True\n__all__")


@pytest.mark.parametrize(
    ("module", "renewed"),
    [
        ("tasks/metrics.py", {"inme", "transe", "boosted"}),
        ("forest/trees.py", {"inme", "transe"}),  # imported only inside a function
        ("embedding/matrix/autoencoder.py", {"inme"}),
        ("boosted/features.py", {"boosted"}),
        ("reading/obo.py", set()),
        ("curation/export.py", set()),
        ("clustering/kmeans.py", set()),
    ],
)
def test_an_edit_renews_the_runs_that_can_reach_it(edit, module, renewed):
    runs = {"inme": Run.of(), "transe": Run.of("transe"), "boosted": Run.of(ranker="boosted")}
    before = {name: code_of(run).version for name, run in runs.items()}
    edit(module, *CODE)
    assert {name for name, run in runs.items() if code_of(run).version != before[name]} == renewed


def test_any_model_may_run_unless_some_are_chosen():
    assert "pykeen" in Code.of("inme.embedding.models").libraries


def test_comments_docstrings_and_cell_ids_do_not_count(edit):
    before = code_of(Run.of()).version
    edit("tasks/metrics.py", ".ipynb #", ".ipynb #f")
    edit("tasks/metrics.py", '    """', '    """Reworded. ')
    edit("tasks/metrics.py", "import numpy as np", "# Why.\n\nimport numpy as np  # Why not.")
    assert code_of(Run.of()).version == before


def test_another_version_of_a_library_counts(monkeypatch):
    before = code_of(Run.of()).version
    monkeypatch.setattr(code_version, "installed", lambda library: "0.0")
    assert code_of(Run.of()).version != before


def test_the_cache_follows_the_code_that_computes(edit):
    def answer(value):
        def compute():
            return value

        compute.__module__ = toy.__module__
        return cached(("key",), compute)

    assert answer("first") == "first"
    edit("core/sparse.py", *CODE)
    assert answer("second") == "first"
    edit("ontology/value.py", *CODE)
    assert answer("third") == "third"


def test_a_grid_sets_aside_what_other_code_has_made(edit, tmp_path):
    def grid():
        inme.grid("toy", dim=2, settings="epochs=1 trees=2", records=tmp_path / "runs")
        [path] = (tmp_path / "runs").glob("*.json")
        return path.read_bytes(), path.stat().st_mtime_ns

    first = grid()
    edit("report/tsne.py", *CODE)
    assert grid() == first
    edit("tasks/metrics.py", *CODE)
    assert grid()[0] != first[0]
    assert [path.read_bytes() for path in (tmp_path / "runs" / "outdated").iterdir()] == [first[0]]
