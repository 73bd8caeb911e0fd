"""The one rule for all outputs."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import inme
from inme.clustering.result import Clustering
from inme.commands.main import main
from inme.embedding.vectors import Vectors
from inme.experiment.evaluation import Evaluation
from inme.report.cluster_map import ClusterMap
from inme.report.map_page import PAGE

WRITERS = [
    "suggest fruit.obo -o {}.tsv",
    "place fruit.obo new.txt -o {}.csv",
    "export review.csv --onto fruit.obo -o {}.tsv",
    "embed fruit.obo -o {}.txt",
    "embed fruit.obo -o {}.bin.gz",
    "cluster fruit.obo -o {}.xlsx",
    "cluster fruit.obo --summary {}.tsv",
    "cluster fruit.obo --html {}.html",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fruit.obo").write_text("import: base.obo\n[Term]\nid: F:2\nname: β pear\n")
    Path("base.obo").write_text("[Term]\nid: F:1\nname: fruit\n")
    Path("new.txt").write_text("plum\n")
    Path("review.csv").write_text("id,parent_id,accept\nF:2,F:1,yes\n")
    for work in ("curation.curator.Curator", "embedding.models.embed", "clustering.cluster.cluster"):
        monkeypatch.setattr(f"inme.{work}", lambda *_, **__: pytest.fail("the work has started"))


def refusal(line):
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == 1
    return result.stderr


@pytest.mark.parametrize("line", WRITERS)
def test_an_output_is_refused_before_the_work(line):
    assert "Cannot write" in refusal(line.format("new.txt/inside"))
    path = Path(line.format("mine").split()[-1])
    path.write_text("1 2\n3 4\n")
    assert "other work" in refusal(line.format("mine")) and path.read_text() == "1 2\n3 4\n"
    path.unlink()
    path.symlink_to("base.obo")
    assert "imported" in refusal(line.format("mine") + " --force")


@pytest.mark.parametrize(
    "name", ["v.txt", "v.bin.gz", "v.csv", "v.xlsx", "c.tsv", "c.xlsx", "map.html", "r.json"]
)
def test_python_replaces_its_own_kind_of_file_and_no_other(name):
    vectors = Vectors(inme.load("toy"), np.eye(14, 3, dtype=np.float32), "eye")
    evaluation = object.__new__(Evaluation)
    vars(evaluation)["record"] = {"version": 1, "kind": "evaluation"}
    result = {
        "v": vectors,
        "c": Clustering(vectors, np.arange(12) % 2),
        "m": ClusterMap(PAGE),
        "r": evaluation,
    }[name[0]]
    result.save(name)
    result.save(name)
    Path(name).write_text("id\tlabel\n")
    with pytest.raises(inme.InmeError, match="other work"):
        result.save(name)
    result.save(name, force=True)
    assert Path(name).read_bytes() != b"id\tlabel\n"


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev/stdout")
@pytest.mark.parametrize("options", [[], ["-o", "/dev/stdout"]])
def test_standard_output_is_appended_to_as_utf_8_without_heavy_libraries(options):
    Path("log").write_text("earlier\n")
    code = (
        "import sys; from inme.commands.main import main; main(standalone_mode=False);"
        "assert not {'pandas', 'numba'} & set(sys.modules)"
    )
    with Path("log").open("a") as log:
        command = [sys.executable, "-c", code, "export", "review.csv", "--onto", "fruit.obo", *options]
        subprocess.run(command, stdout=log, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert Path("log").read_text("utf-8").startswith("earlier\nID") and "β pear" in Path("log").read_text(
        "utf-8"
    )
