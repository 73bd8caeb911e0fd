import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.ontology.vocabulary import LABEL
from inme.report import cluster_map as module
from inme.report.cluster_plots import components, plot_components
from inme.report.map_layout import CELLS_PER_POINT, spread


@pytest.fixture
def clustering(markup):
    pairs = [(f"urn:{root}:{child}", f"urn:{root}") for root in range(3) for child in range(6)]
    labels = [(child, LABEL, f"leaf {'abcdef'[int(child[-1])]}") for child, _ in pairs]
    labels += [(f"urn:{root}", LABEL, text) for root, text in enumerate(markup)]
    ontology = inme.Ontology.of(subsumptions=pairs, annotations=labels)
    return inme.cluster(ontology, 3, settings="hierarchy_weight=2")


@given(st.lists(st.tuples(*[st.sampled_from([0, 0.01, 0.02, 0.5])] * 2), max_size=60))
def test_each_point_gets_the_nearest_cell_that_is_still_free(crowd):
    points = np.array([(0, 0), (1, 1), *crowd], float)
    wanted = np.rint(points * np.sqrt(CELLS_PER_POINT * len(points)))
    square, taken = np.mgrid[-9:10, -9:10].reshape(2, -1).T, set()
    for cell, wish in zip(spread(points), wanted, strict=True):
        least = min(step @ step for step in square if tuple(wish + step) not in taken)
        assert tuple(cell) not in taken and ((cell - wish) ** 2).sum() == least
        taken.add(tuple(cell))


def test_a_large_ontology_is_sampled_and_says_so(clustering, monkeypatch):
    monkeypatch.setattr(module, "MOST_POINTS", 3)
    page = inme.cluster_map(clustering).html
    assert "a sample of 3 of 21 classes" in page and page.count('"urn:') == 2 * 3  # an ID and an IRI each


def test_legends_show_labels_as_they_are(clustering):
    figure = plot_components(components(clustering))
    figure.canvas.draw()
    assert any(text.get_text().startswith("_$$\\frac{") for text in figure.axes[0].get_legend().get_texts())


def test_one_class_can_be_drawn():
    clustering = inme.cluster(inme.Ontology.of(classes=["urn:only"]), dim=1)
    assert components(clustering)[["x", "y"]].to_numpy().tolist() == [[0, 0]]
    assert '"name":"only"' in inme.cluster_map(clustering).html
