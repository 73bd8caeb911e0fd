import pandas as pd
import pytest

import inme
from inme.experiment.new_terms import added_terms, taxonomy_terms
from inme.experiment.placement import PlacementJob
from inme.ontology.orchard import orchard
from inme.paper.new_terms import new_term_jobs


def completion_set(folder, child):
    onto = orchard()
    parents = {onto.label(low): onto.label(high) for low, high in onto.subsumptions}
    ids = {label: f"T:{number}" for number, label in enumerate(["food", *parents])}
    seed = [(ids[label], label, ids.get(parents.get(label), "")) for label in ids]
    tables = {
        "seed": pd.DataFrame(seed, columns=["id", "label", "parent"]),
        "test-terms": pd.DataFrame({"id": ["T:90"], "label": "juice", "definition": "A food."}),
        "test-answers": pd.DataFrame({"id": ["T:90"], "parent": ids["food"], "child": ids[child]}),
    }
    folder.mkdir(parents=True)
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return folder


def test_a_position_must_be_right_at_both_ends(tmp_path):
    right, wrong = (
        PlacementJob("set", taxonomy_terms(completion_set(tmp_path / child, child))).record()
        for child in ("fruit juice", "lemon")
    )
    assert right["settings"]["insert"] and right["recall"] == wrong["recall"] == 1
    assert (right["metrics"]["hits@10"], wrong["metrics"]["hits@10"]) == (1, 0)


def test_only_the_benchmarks_at_hand_become_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("INME_DATA", str(tmp_path))
    monkeypatch.setattr("inme.paper.new_terms.find_spec", lambda _: None)
    assert not list(new_term_jobs(orchard()))
    completion_set(tmp_path / "taxonomies" / "completion-verb", "lemon")
    assert [job.name for job in new_term_jobs(orchard())] == ["terms-completion-verb"]


def test_a_release_without_new_terms_is_refused():
    with pytest.raises(inme.InmeError, match="adds no term"):
        added_terms(orchard(), orchard())
