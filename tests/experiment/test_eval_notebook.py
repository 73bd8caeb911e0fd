import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from inme import InmeError
from inme.core.code_version import Code
from inme.experiment.records import new_record, record_path, write_record
from inme.ontology.toy import toy

NBS = Path(__file__).parents[2] / "nbs"


@pytest.fixture
def small_helis(tmp_path, monkeypatch):
    """Twenty made-up individuals in HeLiS's layout, which the notebook's kernel is told to accept."""
    rows = [
        f"@{taste}{kind}_{i},@{kind}" for i in range(5) for taste in ("Raw", "Dry") for kind in ("Nut", "Pea")
    ]
    files = {
        "split/classes.txt": ["@Nut", "@Pea"],
        "split/individuals.txt": [row.split(",")[0] for row in rows],
        "split/annotations.txt": ["@Nut @id nut"],
        "split/train.csv": [f"{row},1" for row in rows[:14]],
        "split/valid.csv": rows[14:16],
        "split/test.csv": rows[16:],
        "train_projection/entity2id.csv": ["@RawNut_0\t0"],
        "train_projection/relation2id.csv": ["@likes\t0"],
        "train_projection/train2id.csv": ["0\t0\t0"],
    }
    hashes = {}
    for name, lines in files.items():
        path = Path(os.environ["INME_DATA"], "helis", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines).replace("@", "http://www.fbk.eu/ontologies/virtualcoach#") + "\n")
        hashes[f"helis/{name}"] = hashlib.sha256(path.read_bytes()).hexdigest()
    startup = tmp_path / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "accept.py").write_text(f"from inme.reading.downloads import SHA256; SHA256.update({hashes})")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    return len(rows)


@pytest.fixture
def papermill(tmp_path, monkeypatch):
    (tmp_path / "nbs").symlink_to(NBS)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run(command):
        return subprocess.run(
            command.split(), cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )

    return run


def test_the_papermill_command_runs_the_named_dataset(papermill, tmp_path, small_helis):
    result = papermill("papermill nbs/eval.ipynb -p onto helis")
    assert result.returncode == 0, result.stderr
    record = json.loads((tmp_path / "runs" / "helis-inme-forest-100-0.json").read_text())
    assert (record["onto"], record["version"]) == ("helis", 1)
    assert record["data"]["individuals"] == small_helis
    outputs = [output for cell in json.loads(result.stdout)["cells"] for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2


def test_a_wrong_parameter_lists_the_choices(papermill):
    result = papermill("papermill nbs/eval.ipynb out.ipynb -p model imne")
    assert result.returncode == 1
    assert "Choose from: inme, inme+pro" in result.stderr


def test_the_record_of_another_ontology_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = toy(), toy().without(toy().subsumptions[:1])
    taken = record_path(first, "toy")
    write_record(new_record("demo", first, Code.of()), taken)
    assert record_path(first, "toy") == record_path(first, "other", taken) == taken
    assert record_path(second, "toy") != taken
    with pytest.raises(InmeError, match="another ontology"):
        record_path(second, "toy", taken)
