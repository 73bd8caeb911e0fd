"""The public names: typed, loaded lazily, and documented with examples that run."""

import ast
import doctest
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import inme

ROOT = Path(__file__).parents[1]


def calls_of(name):
    """A public name, and the documented methods of the class that it is or that it returns."""
    thing = getattr(inme, name)
    if inspect.isclass(thing):
        kind = thing
    else:
        returned = thing.__annotations__["return"]
        kind = thing.__globals__.get(returned) if isinstance(returned, str) else returned
    members = vars(kind) if getattr(kind, "__module__", "").startswith("inme.") else ()
    methods = [getattr(kind, key, None) for key in members if not key.startswith("_")]
    return [thing, *(one for one in methods if inspect.isfunction(one) and (one.__doc__ or kind is thing))]


def documented(call):
    section = re.search(r"^Parameters\n-+\n(.*?)(?=^\w+\n-+$|\Z)", inspect.getdoc(call) or "", re.M | re.S)
    entries = re.findall(r"^(\S.*?)(?: : .*)?\n +\S", section[1] if section else "", re.M)
    return {name.strip("* ") for entry in entries for name in entry.split(",")}


def parameters(call):
    return set() if call is inme.InmeError else set(inspect.signature(call).parameters) - {"self"}


@pytest.mark.parametrize("name", inme.__all__)
def test_each_parameter_is_documented_and_no_other(name):
    calls = calls_of(name)
    assert {call: documented(call) for call in calls} == {call: parameters(call) for call in calls}
    assert re.search(rf"\b{name}\b", inme.__doc__)


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    return str(tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize("name", ["inme", *inme.__all__])
def test_the_example_runs(name, shared_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("INME_CACHE", shared_cache)
    monkeypatch.chdir(tmp_path)
    docstring = inspect.getdoc(getattr(inme, name, inme))
    example = doctest.DocTestParser().get_doctest(docstring, {"inme": inme}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted and not failed


def test_editors_see_each_name_where_it_is_defined():
    imports = [
        node for node in ast.walk(ast.parse(inspect.getsource(inme))) if isinstance(node, ast.ImportFrom)
    ]
    typed = {alias.asname: node.module for node in imports for alias in node.names if alias.asname}
    assert typed == {name: getattr(inme, name).__module__ for name in inme.__all__}


def test_the_import_loads_nothing():
    code = "import sys, inme; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith(("inme", "numpy"))] == ["inme"]


def test_the_stored_reference_has_each_call_with_its_parameters():
    cells = json.loads((ROOT / "nbs/reference.ipynb").read_text())["cells"]
    outputs = [output["data"] for cell in cells for output in cell.get("outputs", [])]
    page = "\n".join("".join(data["text/markdown"]) for data in outputs)
    entries = dict(re.findall(r"^### `inme\.(\w+)`(.*?)(?=### |\Z)", page, re.M | re.S))
    stored = {
        name: set(re.findall(r"\w+", " ".join(re.findall(r"^- `(.*?)`", text, re.M))))
        for name, text in entries.items()
    }
    lacking = [
        name for name in inme.__all__ if name not in stored or parameters(getattr(inme, name)) - stored[name]
    ]
    assert not lacking, "Run nbs/reference.ipynb again."
