from collections import Counter

import pytest

import inme
from inme.embedding.owl2vec import OWL2Vec
from inme.experiment.clustering_grid import grid_runs, run_grid, trainings


def test_the_third_is_balanced_in_every_row_of_the_tables():
    for documents in ["s", "s+l", "s+l+rc", "s+l+tc"]:
        row = [training for training in trainings("third") if training.documents == documents]
        for factor in ["annotations", "walker", "walk_depth", "dim"]:
            assert len(set(Counter(getattr(training, factor) for training in row).values())) == 1


def test_an_interrupted_grid_resumes_and_trains_each_word2vec_once(tmp_path, monkeypatch):
    fitted, fit = [], OWL2Vec.fit

    def fit_or_stop(model, *arguments):
        fitted.append(model.documents)
        if len(fitted) == 2:
            raise KeyboardInterrupt
        return fit(model, *arguments)

    monkeypatch.setattr(OWL2Vec, "fit", fit_or_stop)
    with pytest.raises(KeyboardInterrupt):
        run_grid("toy", tmp_path, "miniature")
    records = run_grid("toy", tmp_path, "miniature")
    assert fitted == ["s", "s+l", "s+l"] and len(grid_runs(records)) == 4
    assert run_grid("toy", tmp_path / "fresh", "miniature") == records
    assert run_grid("toy", tmp_path, "miniature", seed=1) != records


def test_a_cell_of_the_grid_is_what_cluster_gives(tmp_path):
    record = run_grid("toy", tmp_path, "miniature", k=3)[1]
    alone = inme.cluster("toy", 3, "owl2vec", 50, settings=record["settings"], start="k-means++")
    assert alone.scores["silhouette"] == pytest.approx(record["scores"]["word"]["silhouette"], abs=1e-6)


def test_a_factor_cannot_be_fixed_by_a_setting(tmp_path):
    with pytest.raises(inme.InmeError, match="varies walk_depth itself"):
        run_grid("toy", tmp_path, settings="walk_depth=3")
