import json
from dataclasses import replace
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

import inme
from inme.commands.eval import grid_command
from inme.experiment.evaluation import code_of
from inme.experiment.records import read_record, versions_of
from inme.experiment.runs import Run
from inme.ontology.toy import toy
from inme.ontology.vocabulary import LABEL
from inme.paper.plan import perform_plan, without_label_codes
from inme.paper.studies import Study, statistics
from inme.tasks import benchmarks

QUICK = {"dim": 2, "settings": "epochs=1 trees=2"}


def test_a_record_without_a_code_version_opens_but_is_not_served(tmp_path):
    fresh = inme.grid("toy", **QUICK, records=tmp_path)
    [path] = tmp_path.iterdir()
    old = read_record(path)
    del old["versions"]["code"]
    old["metrics"]["paper"]["mrr"] = 123
    path.write_text(json.dumps(old))
    assert inme.grid("toy", **QUICK, records=tmp_path).equals(fresh)
    assert [read_record(path) for path in (tmp_path / "outdated").iterdir()] == [old]


def test_the_plan_keeps_one_record_of_each_job(tmp_path):
    other = Study("toy-statistics-too", statistics, toy())
    perform_plan([Study("toy-statistics", statistics, toy()), other], tmp_path)
    perform_plan([Study("toy-statistics", statistics, toy().without(toy().subsumptions[:1]))], tmp_path)
    assert [len(list(folder.glob("*.json"))) for folder in (tmp_path, tmp_path / "outdated")] == [2, 1]


def test_a_record_names_pykeen_where_it_is_used():
    pytest.importorskip("pykeen")
    assert "pykeen" in versions_of(code_of(Run.of("transe")))
    assert "pykeen" not in versions_of(code_of(Run.of("inme")))


def test_a_record_of_the_boosted_ranker_names_no_model():
    record = inme.evaluate("toy", ranker="boosted").record
    assert (record["model"], record["dim"], list(record["settings"])) == ("", None, ["boosted"])


def test_a_grid_checks_its_options_before_it_reads_in_a_language():
    result = CliRunner().invoke(grid_command, ["absent.owl", "--language", "de", "--model", "imne"])
    assert "Choose from: inme" in str(result.exception)


def test_a_dataset_is_loaded_once_to_see_whether_it_is_unchanged(monkeypatch):
    load = Mock(return_value=toy())
    monkeypatch.setitem(benchmarks.DATASETS, "counted", load)
    named = replace(toy(), source=replace(toy().source, dataset="counted"))
    assert benchmarks.is_as_named(named) and benchmarks.is_as_named(named)
    assert load.call_count == 1
    assert not benchmarks.is_as_named(replace(named, subsumptions=()))


def test_the_control_removes_only_the_codes_that_open_labels():
    coded = inme.Ontology.of(
        annotations=[("urn:a", LABEL, "0120 - nuts, 2 - 3 kg"), ("urn:a", "urn:n", "1 - a")]
    )
    assert {text for _, _, text in without_label_codes(coded).annotations} == {"nuts, 2 - 3 kg", "1 - a"}
