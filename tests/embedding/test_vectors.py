import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from inme import InmeError, Ontology, embed
from inme.embedding.vectors import Vectors


@pytest.fixture
def awkward():
    ontology = Ontology.of(classes=["urn:crème", "urn:two words"])
    return Vectors(ontology, np.random.default_rng(0).normal(size=(2, 5)).astype(np.float32))


@pytest.mark.parametrize(
    "ending", ["", ".txt", ".vec", ".bin", ".BIN", ".gz", ".txt.bz2", ".bin.gz", ".bin.xz"]
)
def test_gensim_reads_saved_vectors_back_exactly(awkward, tmp_path, ending):
    awkward.save(path := tmp_path / f"vectors{ending}")
    loaded = KeyedVectors.load_word2vec_format(str(path), binary=".bin" in ending.lower())
    assert loaded.index_to_key == ["urn:crème", "urn:two%20words"]
    assert np.array_equal(loaded.vectors, awkward.matrix)


@pytest.mark.parametrize(
    ("ending", "read"), [("csv", pd.read_csv), ("tsv", pd.read_table), ("xlsx", pd.read_excel)]
)
def test_pandas_reads_a_table_of_vectors_back_exactly(awkward, tmp_path, ending, read):
    awkward.save(path := tmp_path / f"vectors.{ending}")
    table = read(path, index_col="id")
    assert tuple(table.index) == awkward.ontology.ids
    assert np.array_equal(table.to_numpy(np.float32), awkward.matrix)


@pytest.mark.parametrize("name", ["vectors.npy", "vectors.json", "vectors.csv.gz", "vectors.txt.zip"])
def test_an_ending_that_promises_another_format_is_refused(awkward, tmp_path, name):
    with pytest.raises(InmeError, match="End its name in"):
        awkward.save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("model", ["inme", "come+pro", "owl2vec", "word2vec", "inme,owl2vec"])
def test_the_words_of_a_label_give_the_vector_of_its_class(model, caplog):
    for _ in ("trained", "from the cache"):
        vectors = embed("toy", model, dim=4, settings="epochs=2")
        assert np.allclose(vectors.embed_text("Juice of Lemon, qwerty"), vectors["lemon juice"], atol=1e-6)
    assert "does not know: of, qwerty" in caplog.text
    assert vectors.most_similar(text="juice lemon").label[0] == "lemon juice"


def test_lineage_finds_the_neighbours_of_new_text():
    vectors = embed("edam", "lineage")
    assert all(
        "align" in label.lower() for label in vectors.most_similar(text="fast alignment", topn=5).label
    )
    assert np.isclose(np.linalg.norm(vectors.embed_text("alignment")), 1)


@pytest.mark.parametrize(
    ("model", "settings", "text", "message"),
    [
        ("inme", "", "qwerty 12", "knows no word"),
        ("inme", "", "", "knows no word"),
        ("inme", "", ["lemon"], "one text"),
        ("onto2vec", "", "lemon", "onto2vec are not made from words"),
        ("inme,onto2vec", "", "lemon", "not made from words"),
        ("owl2vec", "vector=both", "lemon", "vector=word"),
    ],
)
def test_text_without_a_vector_is_refused(model, settings, text, message):
    with pytest.raises(InmeError, match=message):
        embed("toy", model, dim=2, settings=f"epochs=1 {settings}").embed_text(text)


@pytest.mark.parametrize("term", ["toy:lemon_juce", "lemon_juice_", "toy lemon", "lemon juce"])
def test_a_mistyped_term_is_not_taken_for_new_text(term):
    vectors = embed("toy", dim=2, settings="epochs=1")
    for ask in (vectors.most_similar, vectors.__getitem__):
        with pytest.raises(InmeError, match=r"most_similar\(text="):
            ask(term)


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
