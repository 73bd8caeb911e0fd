import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_samples, silhouette_score
from sklearn.metrics.pairwise import cosine_similarity

from inme.clustering.kmeans import numbered_by_size
from inme.clustering.measures import best_subtrees, cohesions
from inme.clustering.naming import cluster_names
from inme.clustering.silhouette import silhouette
from inme.ontology.branches import branches, subtrees
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.value import Ontology

edges = st.lists(st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("abcdefgh")), max_size=14)
groupings = st.lists(st.integers(0, 3), min_size=8, max_size=8).map(np.array).map(numbered_by_size)


@given(
    st.integers(0, 10**6), st.integers(2, 40), st.sampled_from([0, 1e-4, 0.1, 3]), st.sampled_from([0, 100])
)
def test_silhouette_equals_scikit_learns(seed, k, spread, offset):
    random = np.random.default_rng(seed)
    labels = np.concatenate([[0, 1], random.integers(k, size=98)])
    places = np.where(random.random(100) < 0.8, labels, random.integers(k, size=100))
    points = np.float32(offset + random.normal(size=(k, 5))[places] + spread * random.normal(size=(100, 5)))
    distances = np.linalg.norm(np.float64(points[:, None]) - points, axis=2)
    expected = silhouette_score(distances, labels, metric="precomputed")
    assert silhouette(points, labels) == pytest.approx(expected, abs=1e-5)


def test_silhouette_over_many_tiles_and_on_a_sample(monkeypatch):
    random = np.random.default_rng(0)
    labels = random.integers(3, size=1700)
    points = np.float32(random.normal(size=(1700, 4)) + labels[:, None])
    each = silhouette_samples(np.float64(points), labels)
    assert silhouette(points, labels) == pytest.approx(each.mean(), abs=1e-6)
    assert 0 < abs(silhouette(points, labels, 600) - each.mean()) < 3 * each.std() / 600**0.5


@pytest.mark.parametrize("labels", [[0, 0, 0], [-1, -1, -1], [-1, 4, 4]])
def test_silhouette_needs_two_groups(labels):
    assert np.isnan(silhouette(np.eye(3, dtype=np.float32), np.array(labels)))


@given(edges, groupings)
def test_ancestor_f1_equals_its_definition(pairs, labels):
    ontology = Ontology.of(classes="abcdefgh", subsumptions=pairs)
    below = {name: {name} for name in "abcdefgh"}
    for child, parent in pairs * 8:
        below[parent] |= below[child]
    fit = best_subtrees(labels, subtrees(Hierarchy.of(ontology), 8))
    for cluster, (ancestor, f1, captured) in enumerate(zip(*fit, strict=True)):
        members = {name for name, label in zip("abcdefgh", labels, strict=True) if label == cluster}
        scores = [2 * len(members & subtree) / (len(members) + len(subtree)) for subtree in below.values()]
        subtree = below["abcdefgh"[ancestor]]
        assert [f1, scores[ancestor]] == pytest.approx([max(scores)] * 2)
        assert captured == pytest.approx(len(members & subtree) / len(subtree))


@given(st.lists(st.text("abB1 -", max_size=8), min_size=7, max_size=7), groupings)
def test_cohesion_equals_its_definition(texts, labels):
    texts = [*texts, "a"]
    vectors = TfidfVectorizer(binary=True, token_pattern="[a-z0-9]+").fit_transform(texts).toarray()
    groups = [vectors[labels == label] for label in range(labels.max() + 1)]
    expected = [cosine_similarity(group, [group.mean(axis=0)]).mean() for group in groups]
    assert cohesions(labels, texts) == pytest.approx(expected)


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "a (b)", "a #1"]), st.floats(0, 1), st.sampled_from([[], ["b"]])),
        min_size=1,
    )
)
def test_names_differ_and_start_with_the_ancestor(clusters):
    ancestors, fits, ngrams = zip(*clusters, strict=True)
    names = cluster_names(ancestors, fits, ngrams)
    assert len(set(names)) == len(clusters) and all(map(str.startswith, names, ancestors))


@pytest.mark.parametrize(
    ("pairs", "named", "expected"),
    [
        ("ba ca ed", "", "aaadd-"),  # two roots and an orphan
        ("ba cb db ec", "", "--cdc-"),  # a single root with a single child
        ("ab ba ca db ec", "", "--cdc-"),  # a cycle at the top
        ("ab ba dc", "", "---d--"),  # a cycle with nothing below is an orphan
        ("ba ca da de", "", "aaaee-"),  # the smaller of two branches wins
        ("ba cb dc", "ac", "aacc--"),
        ("", "", "------"),
    ],
)
def test_branches(pairs, named, expected):
    ontology = Ontology.of(classes="abcdef", subsumptions=map(tuple, pairs.split()))
    heads, branch_of = branches(ontology, Hierarchy.of(ontology), list(named))
    assert "".join("-" if branch < 0 else "abcdef"[heads[branch]] for branch in branch_of) == expected
