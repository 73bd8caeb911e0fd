import csv
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import inme
from inme.commands.main import main
from inme.ontology.toy import toy
from inme.ontology.vocabulary import LABEL, NAMESPACE

names = st.sampled_from([f"urn:{letter}" for letter in "abcdefg"])


@settings(max_examples=20)
@given(
    st.lists(st.tuples(names, names), max_size=10),
    st.dictionaries(names, st.sampled_from(["red fox", "red", "42", "狐", "?"])),
    st.integers(1, 7),
)
def test_any_small_ontology_gets_complete_tables(pairs, labels, k):
    annotations = [(iri, LABEL, text) for iri, text in labels.items()]
    ontology = inme.Ontology.of(classes=["urn:a", *labels], subsumptions=pairs, annotations=annotations)
    clustering = inme.cluster(ontology, min(k, len(ontology.classes)), dim=8)
    assert sorted(clustering.table.id) == sorted(ontology.ids)
    assert clustering.summary.cluster_name.is_unique and clustering.summary["size"].is_monotonic_decreasing
    assert clustering.composition().sum(axis=1).tolist() == clustering.summary["size"].tolist()
    assert 0 < clustering.scores["ancestor_f1"] <= 1 and not abs(clustering.branch_silhouette) > 1
    assert clustering.capture("urn:a").captured.sum() == pytest.approx(1)
    assert len(clustering.bag_of_words(1)) <= 5


def test_subtrees_are_found_without_labels_among_roots_and_orphans():
    families = [(f"urn:{family}_{child}", f"urn:{family}") for family in range(4) for child in range(100)]
    couples = [(f"urn:{number}_0", f"urn:{number}") for number in range(1000, 2000)]
    orphans = [f"urn:{number}" for number in range(2000, 3000)]
    clustering = inme.cluster(inme.Ontology.of(classes=orphans, subsumptions=families + couples), dim=20)
    exact = clustering.summary.query("ancestor_f1 == 1 and size == 101")
    assert sorted(exact.ancestor_id) == [f"urn:{family}" for family in range(4)]
    assert clustering.composition().shape[1] == 22


def test_classes_that_nothing_tells_apart_share_a_cluster(caplog):
    clustering = inme.cluster(inme.Ontology.of(classes=["urn:x", "urn:y", "urn:z"]), k=3)
    assert len(clustering) == 1 and "so there are 1" in caplog.text


def test_individuals_are_not_clustered_and_branches_can_be_named():
    clustering = inme.cluster("toy", 2, branches=["citrus fruit", "toy:citrus_juice"])
    assert len(clustering.table) == 12
    assert clustering.composition().sum().tolist() == [3, 3, 6]


def test_the_namespace_reaches_no_model_unless_asked_for():
    marks = [(iri, NAMESPACE, "wet" if "juice" in iri else "dry") for iri in toy().classes]
    marked = replace(toy(), annotations=tuple(sorted([*toy().annotations, *marks])))
    options = {"model": "owl2vec", "dim": 4, "settings": "subsample=0"}
    plain = inme.cluster("toy", **options).matrix
    assert np.array_equal(inme.cluster(marked, **options).matrix, plain)
    assert not np.array_equal(inme.cluster(marked, **options, namespace=True).matrix, plain)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-k 13", "has only 12 classes"),
        ("-k 0", "k must be a whole number"),
        ("--model nope", "Unknown model"),
        ("--start nope", "ward, k-means++"),
        ("--branch nope", "no live term"),
        ("--branch toy:GardenLemon_1", "is an individual"),
        ("--set hierarchy_weight=nan", "Bad value"),
        ("-o a.pdf", "Unknown file ending"),
        ("-o a.tsv --summary ./a.tsv", "a file of their own"),
    ],
)
def test_bad_options_give_one_line_and_no_file(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["cluster", "toy", *arguments.split()])
    assert result.exit_code == 1 and message in result.stderr and not list(tmp_path.iterdir())


def test_the_command_keeps_labels_as_text_and_its_input_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = tmp_path / "terms.csv"
    source.write_text(text := "id,label,parent\nX:1,=1+1,\nX:2,@risk,X:1\nX:3,crème,X:1\n", "utf-8")
    arguments = ["cluster", "terms.csv", "-k", "1", "--json", "-o", "out.csv", "--summary", "out.xlsx"]
    printed = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert printed["scores"]["silhouette"] is None and printed["clusters"][0]["cluster_name"] == "=1+1"
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:2] == [["id", "label", "cluster", "cluster_name"], ["X:1", "'=1+1", "1", "'=1+1"]]
    cell = load_workbook("out.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    for option in ["-o", "--summary", "--html"]:
        assert "is an input" in CliRunner().invoke(main, ["cluster", "terms.csv", option, "terms.csv"]).stderr
    assert source.read_text("utf-8") == text


def test_another_process_with_other_threads_gives_the_same_result(tmp_path):
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "3")
    environment = os.environ | threads | {"PYTHONHASHSEED": "7", "INME_CACHE": str(tmp_path)}
    command = [
        sys.executable,
        "-c",
        "from inme.commands.main import main; main()",
        "cluster",
        "edam",
        "--json",
    ]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True, text=True).stdout
    assert printed == CliRunner().invoke(main, ["cluster", "edam", "--json"]).stdout
