"""Run every notebook, or those that are named, with the code of its solutions.

A solution is folded away in a Markdown cell. Here its code becomes a cell of its own, in the same place.
"""

import json
import re
import sys
import time
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from execnb.shell import CaptureShell
from fastcore.parallel import parallel

NBS = Path(__file__).resolve().parents[1] / "nbs"
NOTEBOOKS = sorted(
    path for path in NBS.rglob("*.ipynb") if not re.search(r"/[._]", str(path).removeprefix(str(NBS)))
)


def cells_of(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def solution_code(text):
    solutions = re.findall(r"<summary>Solution</summary>(.*?)</details>", text, re.DOTALL)
    return re.findall(r"```python\n(.*?)```", "".join(solutions), re.DOTALL)


def passes(path):
    start, shell = time.perf_counter(), CaptureShell(path)
    with chdir(path.parent):
        for kind, text in cells_of(path):
            for code in [text] if kind == "code" else solution_code(text):
                shell.run(code)
                if shell.exc:
                    print(f"FAILED {path}\n{code}\n{shell.prettytb(str(path))}", file=sys.stderr, flush=True)
                    return False
    print(f"{time.perf_counter() - start:5.1f} s  {path.name}", flush=True)
    return True


if __name__ == "__main__":
    # A shell takes the place of __main__, so the workers must find `passes` under another name.
    run = import_module("notebooks").passes
    paths = [Path(name).resolve() for name in sys.argv[1:]] or [
        path
        for path in NOTEBOOKS
        if path != NBS / "paper.ipynb"  # test_figures.py runs it, and draws its records
    ]
    results = parallel(run, paths, n_workers=2)
    failed = [str(path) for path, passed in zip(paths, results, strict=True) if not passed]
    sys.exit("These notebooks failed:\n" + "\n".join(failed) if failed else 0)
