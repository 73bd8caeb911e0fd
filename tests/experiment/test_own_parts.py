"""Models and rankers that users give as objects."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import inme
from inme import InmeError
from inme.embedding.matrix.models import InME
from inme.embedding.owl2vec import OWL2Vec
from inme.embedding.vectors import Embedding
from inme.experiment.records import read_record
from inme.forest.ranker import Forest
from inme.tasks.task import Scores


class Gives:
    def __init__(self, result):
        self.result = result

    def __repr__(self):
        return "the same whatever it gives"

    def train(self, ontology, dim, seed):
        return self.result


class Answers:
    def __init__(self, answer):
        self._answer = answer

    def rank(self, task, children):
        return self._answer(children)


@dataclass
class Noise:
    scale: float = 1.0
    table: np.ndarray | None = None

    def train(self, ontology, dim, seed):
        return self.scale * np.random.default_rng().random((len(ontology.entities), dim))


def same_scores(scores):
    return Answers(lambda children: ((child, scores) for child in children))


def test_edited_code_is_not_served_from_the_cache(monkeypatch):
    class Edited(InME):  # it has the repr of a frozen dataclass, which an edit does not change
        pass

    class Stump(Forest):
        pass

    first, fits = inme.embed("toy", Edited(epochs=1)), []
    monkeypatch.setattr(Edited, "train", lambda *_: first.matrix + 1)
    assert np.array_equal(inme.embed("toy", Edited(epochs=1)).matrix, first.matrix + 1)

    monkeypatch.setattr(Stump, "fit", lambda *given: fits.append(1) or Forest.fit(*given))
    for _ in range(2):
        inme.evaluate("toy", "lineage", Stump(trees=2), dim=4)
    assert len(fits) == 2


def test_changed_objects_give_new_results():
    rising, falling = (inme.evaluate("toy", ranker=same_scores(sign * np.arange(12))) for sign in (1, -1))
    assert rising.metrics != falling.metrics
    for period in (2, 3):
        groups = np.arange(14) % period
        assert np.array_equal(inme.cluster("toy", period, Gives(np.eye(3)[groups])).labels, groups[:12])


def test_an_evaluation_keeps_the_settings_and_the_vectors_that_were_scored(tmp_path):
    seen = []

    class Looks:
        def rank(self, task, children):
            seen.extend([task.vectors(), task.vectors()])
            return ((child, np.zeros(12)) for child in children)

    evaluation = inme.evaluate("toy", model := Noise(table=np.ones(2)), Looks(), dim=3)
    model.scale = 7
    assert all(np.array_equal(matrix, evaluation.vectors.matrix) for matrix in seen)
    evaluation.save(tmp_path / "run.json")
    record = read_record(tmp_path / "run.json")
    assert (record["model"], record["ranker"], record["dim"]) == ("Noise", "Looks", 3)
    assert record["settings"] == {"Noise": {"scale": 1.0, "table": "array([1., 1.])"}, "Looks": {}}


def test_a_record_names_no_model_that_took_no_part():
    record = inme.evaluate("toy", ranker=same_scores(np.zeros(12))).record
    assert (record["model"], record["dim"], record["settings"]) == ("", None, {"Answers": {}})


def test_settings_reach_a_dataclass_and_leave_the_given_object_alone():
    assert not inme.embed("toy", model := Noise(), settings="scale=0").matrix.any()
    assert model.scale == 1


def test_a_built_in_object_counts_as_its_name():
    by_object = inme.evaluate("toy", OWL2Vec(epochs=1), Forest(trees=3), dim=4)
    assert by_object.record == inme.evaluate("toy", "owl2vec", dim=4, settings="epochs=1 trees=3").record


def test_scores_of_some_classes_count_in_any_order():
    dense = np.full(12, -np.inf)
    dense[[9, 2, 4]] = 3, 2, 1
    some, every = (inme.evaluate("toy", ranker=same_scores(s)) for s in (Scores([9, 2, 4], [3, 2, 1]), dense))
    assert some.metrics == every.metrics


def test_a_model_can_offer_vectors_for_text():
    model = Gives(Embedding(np.eye(14), embed_text=lambda text: np.eye(14)[len(text)]))
    vectors = inme.embed("toy", model)
    assert vectors.most_similar(text="abc").id[0] == vectors.ontology.ids[3]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Gives(np.ones((12, 4))), r"Gives gave .* shape \(12, 4\).* each of the 14"),
        (Gives(np.ones(14)), r"shape \(14,\)"),
        (Gives(None), "NoneType"),
        (Gives(csr_array(np.ones((14, 2)))), "dense"),
        (Gives([[np.nan]] + [[1]] * 13), "NaN or infinity for 1 of 14"),
        (Noise, r"Noise\(\)"),
        (3, "train method"),
        (OWL2Vec(walker="drunk"), "Bad value .drunk. for walker"),
    ],
)
def test_a_wrong_model_is_refused(model, message):
    with pytest.raises(InmeError, match=message):
        inme.embed("toy", model)


@pytest.mark.parametrize(
    ("ranker", "message"),
    [
        (same_scores(np.ones(14)), r"shape \(14,\) for 12"),
        (same_scores(np.full(12, np.nan)), "NaN"),
        (same_scores(Scores([1, 1], [0, 1])), "not distinct"),
        (same_scores(Scores([12], [0])), "from 0 to 11"),
        (Answers(lambda children: [(children[0], np.ones(12))] * 2), "twice"),
        (Answers(lambda children: None), "left out"),
        (Answers(lambda children: np.ones((len(children), 12))), r"yield \(child, scores\)"),
        (Noise(), "rank method"),
    ],
)
def test_a_wrong_ranker_is_refused(ranker, message):
    with pytest.raises(InmeError, match=message):
        inme.evaluate("toy", ranker=ranker)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: inme.evaluate("toy", Noise(), "boosted"), "reads no vectors"),
        (lambda: inme.grid("toy", Noise()), "inme.evaluate"),
        (lambda: inme.embed("toy", Gives(0), settings="result=1"), "Only a dataclass"),
    ],
)
def test_an_object_that_would_be_ignored_or_go_stale_is_refused(call, message):
    with pytest.raises(InmeError, match=message):
        call()


def test_the_examples_in_the_manual_run():
    docs, names = Path(__file__).parents[2] / "docs", {}
    for page, heading in (("models.md", "## Your own"), ("contributing.md", "## Adding a model")):
        section = (docs / page).read_text().split(heading)[1].split("\n## ")[0]
        for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
            exec(code, names)
    assert all(names[run].metrics["paper"]["mrr"] > 0.1 for run in ("by_words", "by_size"))  # chance: 0.004
    assert names["record"]["settings"]["Random"] == {"spread": 2.0}
