"""Rules that hold across the whole project."""

import ast
import json
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest

from inme.commands.notebooks import RUNNERS

LAYERS = (
    "core",
    "ontology",
    "reading",
    "logic",
    "text",
    "embedding",
    "tasks",
    "forest",
    "boosted",
    "proposals",
    "curation",
    "clustering",
    "experiment",
    "report",
    "paper",
    "commands",
)
ROOT = Path(__file__).parents[1]
MODULES = [path for path in (ROOT / "inme").glob("*/**/*.py") if path.stem != "__init__"]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def place_in_reading_order(path):
    notebook = (path.parent / re.search(r"File to edit: (\S+\.ipynb)", path.read_text())[1]).resolve(
        strict=True
    )
    layer, *rest = notebook.relative_to(ROOT.resolve() / "nbs").parts
    return LAYERS.index(layer), rest


def test_imports_flow_one_way():
    order = {module_name(path): place_in_reading_order(path) for path in MODULES}
    upward = []
    for path in MODULES:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                target = resolve_name("." * node.level + (node.module or ""), module_name(path.parent))
                if target in order and order[target] >= order[module_name(path)]:
                    upward.append((module_name(path), target))
    assert upward == []


def test_heavy_libraries_load_only_when_their_stage_runs():
    code = "import sys, inme, inme.commands.main; inme.evaluate, inme.embed, inme.load; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "gensim", "lightgbm", "numba", "sklearn", "seaborn", "pandas", "nbdev"} & set(loaded)


@pytest.mark.parametrize("name", RUNNERS)
def test_runners_keep_their_parameters_tag(name):
    cells = json.loads((ROOT / "nbs" / f"{name}.ipynb").read_text())["cells"]
    assert sum("parameters" in cell["metadata"].get("tags", []) for cell in cells) == 1


def test_links_in_the_manual_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("figures/*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_declared_dependencies_are_those_that_are_imported():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    extras = project["project"]["optional-dependencies"]
    declared = [*project["project"]["dependencies"], *extras["baselines"], *extras["cluster"], *extras["lm"]]
    nodes = [node for path in MODULES for node in ast.walk(ast.parse(path.read_text()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    modules = {name.partition(".")[0] for name in names} - {"inme", *sys.stdlib_module_names}
    owners = packages_distributions()
    used = {owners.get(module, [module])[0].lower().replace("_", "-") for module in modules}
    without_import = {"edam-ontology", "ipykernel", "papermill"}  # data, and what runs the notebooks
    assert {re.match(r"[\w-]+", line)[0].lower() for line in declared} == used | without_import
    packaged = set(project["tool"]["setuptools"]["packages"])
    assert packaged == {"inme", "inme.runners", *(module_name(path.parent) for path in MODULES)}
