"""Rules that hold across the whole project."""

import ast
import json
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

from inme.core.cache import LAYERS

ROOT = Path(__file__).parents[1]
MODULES = [path for path in (ROOT / "inme").glob("*/*.py") if path.stem != "__init__"]


def module_name(path):
    return f"inme.{path.parent.name}.{path.stem}"


def place_in_reading_order(path):
    return LAYERS.index(path.parent.name), Path(
        re.search(r"File to edit: (\S+)\.ipynb", path.read_text())[1]
    ).name


def test_imports_flow_one_way():
    order = {module_name(path): place_in_reading_order(path) for path in MODULES}
    upward = []
    for path in MODULES:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                target = resolve_name("." * node.level + (node.module or ""), f"inme.{path.parent.name}")
                if target in order and order[target] >= order[module_name(path)]:
                    upward.append((module_name(path), target))
    assert upward == []


def test_heavy_libraries_load_only_when_their_stage_runs():
    code = "import sys, inme, inme.commands.main; inme.evaluate, inme.embed, inme.load; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "gensim", "lightgbm", "numba", "sklearn", "seaborn", "pandas", "nbdev"} & set(loaded)


@pytest.mark.parametrize("name", ["eval", "suggest", "clustering", "clustering_grid"])
def test_runners_keep_their_parameters_tag(name):
    cells = json.loads((ROOT / "nbs" / f"{name}.ipynb").read_text())["cells"]
    assert sum("parameters" in cell["metadata"].get("tags", []) for cell in cells) == 1


def test_links_in_the_manual_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
