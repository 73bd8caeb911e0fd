"""What OWL2Vec* and every baseline must do alike."""

import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from inme.core.arrays import unit_rows
from inme.core.errors import InmeError
from inme.core.settings import configure
from inme.embedding.geometric.elem import ELEm
from inme.embedding.geometric.knowledge_graph import DistMult, TransE, TransR, Triples
from inme.embedding.models import embed
from inme.embedding.owl2vec import OWL2Vec
from inme.embedding.profiles import settings_in_force
from inme.embedding.walks.baselines import Onto2Vec, OPA2Vec, RDF2Vec, Word2Vec
from inme.embedding.walks.skipgram import SkipGramModel
from inme.ontology.toy import toy, toy_iri
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import LABEL

needs_pykeen = pytest.mark.skipif(not find_spec("pykeen"), reason="needs the baselines extra")
PLAIN = [OWL2Vec, Word2Vec, RDF2Vec, Onto2Vec, OPA2Vec, ELEm]
PYKEEN = [TransE, TransR, DistMult]
each_model = pytest.mark.parametrize("model", PLAIN + [pytest.param(m, marks=needs_pykeen) for m in PYKEEN])


@each_model
@pytest.mark.parametrize("profile", ["fast", "paper"])
def test_the_seed_decides_the_vectors(model, profile):
    first, again, other = (model(profile, epochs=2).train(toy(), 6, seed).matrix for seed in (1, 1, 2))
    assert first.shape == (14, 6) and first.dtype == np.float32 and np.isfinite(first).all()
    assert (first == again).all() and (first != other).any()


@each_model
def test_training_brings_siblings_together(model):
    letters = "abcdefghijkl"
    onto = Ontology.of(
        subsumptions=[(f"urn:{family}{x}", f"urn:{family}") for family in "pqrstuvw" for x in letters],
        annotations=[(f"urn:{f}{x}", LABEL, f"{f}{x}") for f in "pqrstuvw" for x in letters]
        + [(f"urn:{f}{x}", "urn:note", f"{f}{x} family{f}") for f in "pqrstuvw" for x in letters],
    )
    families = np.array([iri[4] for iri in onto.entities])

    def agreement(epochs):
        tiny = {"subsample": 0, "start_rate": 0.1} if issubclass(model, SkipGramModel) else {"batches": 2}
        unit = unit_rows(model(epochs=epochs, **tiny).train(onto, 16, 0).matrix)
        return (families[(unit @ unit.T - 2 * np.eye(len(unit))).argmax(axis=1)] == families).mean()

    assert agreement(0) < 0.3 and agreement(40) > 0.5


@each_model
def test_awkward_ontologies_train_or_are_refused(model):
    try:
        matrix = model(epochs=1).train(Ontology.of(classes=["urn:1"]), 2, 0).matrix
    except InmeError as error:
        assert model in (Onto2Vec, OPA2Vec, ELEm) and "Choose another model" in str(error)
    else:
        assert matrix.shape == (1, 2) and np.isfinite(matrix).all()


def test_separate_processes_agree_and_leave_the_home_folder_alone(tmp_path):
    models = PLAIN + (PYKEEN if find_spec("pykeen") else [])
    script = "import hashlib; from inme.ontology.toy import toy\n" + "".join(
        f"from {model.__module__} import {model.__name__} as M\n"
        "print(hashlib.sha256(M(epochs=2).train(toy(), 6, 1).matrix.tobytes()).hexdigest())\n"
        for model in models
    )
    changes = {"HOME": str(tmp_path), "PYTHONHASHSEED": "7", "OMP_NUM_THREADS": "2"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | changes, text=True)
    here = []
    exec(script, {"print": here.append})
    assert printed.split() == here
    assert list(tmp_path.iterdir()) == []


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pykeen", None)
    with pytest.raises(InmeError, match=r'pip install "\.\[baselines\]"'):
        TransE().train(toy(), 4, 0)


def test_dropping_leaves_keeps_shared_literals_and_every_entity():
    onto = Ontology.of(
        classes="ABC", annotations=[("A", "p", "shared"), ("B", "p", "shared"), ("C", "p", "own")]
    )
    assert len(Triples(leaves=True).of(onto)) == 6
    assert Triples(leaves=False).of(onto).tolist() == [[0, 0, 3], [1, 0, 3], [2, 0, 3], [0, 1, 4], [1, 1, 4]]


def test_settings_override_the_profile():
    (model,) = configure([OWL2Vec()], "profile=paper walk_cap=3 reverse_edges=false")
    settings = settings_in_force(model)
    assert [settings[name] for name in ("walk_cap", "reverse_edges", "negatives")] == [3, False, 25]


@pytest.mark.parametrize("setting", ["walk_depth=0", "walk_cap=-1", "walker=drunk", "profile=slow"])
def test_bad_settings_are_refused(setting):
    with pytest.raises(InmeError, match=setting.partition("=")[0]):
        configure([OWL2Vec()], setting)


@pytest.mark.parametrize("model", [OWL2Vec(documents="s"), Word2Vec(axioms="logical")])
def test_word_vectors_need_words(model):
    with pytest.raises(InmeError, match="vector=iri"):
        model.train(toy(), 4, 0)


def test_one_training_gives_all_three_kinds_of_vector():
    tokens = OWL2Vec().fit(toy(), 4)
    both = OWL2Vec(vector="both").train(toy(), 4, 0).matrix[toy().index[toy_iri("lemon juice")]]
    iri, lemon, juice = (
        tokens.matrix[tokens.rows[name]] for name in (toy_iri("lemon juice"), "lemon", "juice")
    )
    assert np.allclose(both, [*iri, *(lemon + juice) / 2])


@pytest.mark.parametrize("name", ["words.txt", "words.bin.gz"])
def test_training_starts_from_pretrained_words(tmp_path, name):
    from gensim.models import KeyedVectors

    words = KeyedVectors(2)
    words.add_vectors(["lemon", "unused"], np.array([[3, 4], [5, 6]], np.float32))
    words.save_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    matrix = OWL2Vec(pretrained=str(tmp_path / name), epochs=0).train(toy(), 2, 0).matrix
    assert matrix[toy().index[toy_iri("lemon")]].tolist() == [3, 4]


@pytest.mark.parametrize(
    "content, message",
    [
        (None, "Cannot read"),
        ("", "not a whole"),
        ("<html>", "not a whole"),
        ("2 2\nlemon 1 2\n", "not a whole"),
        ("1 2\nlemon 1 nan\n", "not a whole"),
        ("1 3\nlemon 1 2 3\n", "has 3 dimensions, not 2"),
    ],
)
def test_bad_pretrained_files_are_refused(tmp_path, content, message):
    file = tmp_path / "words.txt"
    if content is not None:
        file.write_text(content)
    with pytest.raises(InmeError, match=message):
        OWL2Vec(pretrained=str(file)).train(toy(), 2, 0)


def test_a_changed_pretrained_file_is_not_served_from_the_cache(tmp_path):
    file = tmp_path / "words.txt"
    for value in (1, 2):
        file.write_text(f"1 2\nlemon {value} 0\n")
        vectors = embed(toy(), "owl2vec", dim=2, settings={"pretrained": str(file), "epochs": 0})
        assert vectors["lemon"].tolist() == [value, 0]
