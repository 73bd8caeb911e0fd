"""The wheel, on the libraries that are here. `make installs` also installs those afresh."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from inme.commands.notebooks import RUNNERS

ROOT = Path(__file__).parents[1]
WITHOUT_THE_CHECKOUT = """
import sys
sys.modules.update(nbdev=None, fastcore=None)
sys.meta_path = [finder for finder in sys.meta_path if "editable" not in repr(finder).lower()]
import inme.commands.main as command
assert "site" in command.__file__.split("/")
command.main()
"""


def test_the_wheel_works_outside_the_checkout_and_without_nbdev(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "_[dp]*", "figures", "runs", "build"))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", source], check=True)
    shutil.rmtree(source)

    def inme(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "NUMBA_OPT": "0"}  # compiles sooner
        command = [sys.executable, "-c", WITHOUT_THE_CHECKOUT, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert "3 test edges" in inme("eval", "toy")
    assert "parent_label" in inme("suggest", "toy")
    assert "21 clusters" in inme("cluster", "edam")
    inme("notebooks", "copies")
    for name in RUNNERS:
        assert (tmp_path / "copies" / f"{name}.ipynb").read_bytes() == (
            ROOT / "nbs" / f"{name}.ipynb"
        ).read_bytes()
