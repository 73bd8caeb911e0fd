import numpy as np
import pytest
from gensim.models import KeyedVectors

from inme import InmeError, Ontology, embed
from inme.embedding.vectors import Vectors


def test_saved_vectors_read_back_exactly(tmp_path):
    ontology = Ontology.of(classes=["urn:crème", "urn:two words"])
    matrix = np.random.default_rng(0).normal(size=(2, 5)).astype(np.float32)
    Vectors(ontology, matrix).save(tmp_path / "vectors.txt")
    loaded = KeyedVectors.load_word2vec_format(str(tmp_path / "vectors.txt"))
    assert loaded.index_to_key == ["urn:crème", "urn:two%20words"]
    assert np.array_equal(loaded.vectors, matrix)


def test_ids_stay_text_in_html():
    assert (
        "<script>"
        not in Vectors(Ontology.of(classes=["<script>"]), np.ones((1, 2), np.float32))._repr_html_()
    )


def test_settings_and_seed_each_change_the_vectors():
    choices = [{}, {"seed": 1}, {"settings": "epochs=2"}, {"model": "inme+pro"}, {"model": "come"}]
    matrices = {embed("toy", **{"settings": "epochs=1"} | choice).matrix.tobytes() for choice in choices}
    assert len(matrices) == len(choices)


def test_an_ontology_without_words_is_refused():
    with pytest.raises(InmeError, match="no words"):
        embed(Ontology.of(classes=["urn:1", "urn:2"]))
