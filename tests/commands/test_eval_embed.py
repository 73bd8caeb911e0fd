import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from inme import evaluate
from inme.commands.main import main


def test_json_is_the_record_alone_and_the_same_in_another_process(tmp_path):
    command = [
        Path(sys.executable).with_name("inme"),
        "eval",
        "toy",
        "--json",
        "--seed",
        "3",
        "--set",
        "epochs=3",
    ]
    environment = os.environ | {"INME_CACHE": str(tmp_path), "PYTHONHASHSEED": "7"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    record = json.loads(result.stdout)
    assert record == evaluate("toy", seed=3, settings={"epochs": 3}).record
    assert list(record["metrics"]["filtered"]) == ["mrr", "hits@1", "hits@5", "hits@10"]
    assert "Training inme" in result.stderr


def test_an_error_is_one_line():
    result = CliRunner().invoke(main, ["eval", "toy", "--ranker", "nope"])
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_embed_does_not_write_over_its_input(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text(text := "id,label,parent\na,apple,b\nb,fruit,\n")
    result = CliRunner().invoke(main, ["embed", str(path), "-o", str(path)])
    assert "is an input" in result.stderr
    assert path.read_text() == text
