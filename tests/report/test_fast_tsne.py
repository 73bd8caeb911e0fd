import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.manifold import trustworthiness

from inme.report import fast_tsne as module
from inme.report.fast_tsne import fast_tsne, repulsion
from inme.report.neighbours import near_neighbours
from inme.report.plain_tsne import plain_tsne


@pytest.mark.parametrize("spread", [1, 5, 30])
def test_the_repulsion_on_a_grid_is_close_to_its_definition(spread):
    points = np.random.default_rng(spread).normal(100, spread, (1500, 2)).astype(np.float32)
    w = 1 / (1 + cdist(points, points) ** 2)
    exact = (w[..., None] ** 2 * (points[:, None] - points)).sum(axis=1) / (w.sum() - len(points))
    assert np.linalg.norm(repulsion(points) - exact) < 0.05 * np.linalg.norm(exact)


@pytest.mark.parametrize("columns", [1, 8])
def test_few_rows_get_their_exact_neighbours_even_far_from_the_origin(columns):
    matrix = np.random.default_rng(0).normal(1000, 1, (700, columns)).astype(np.float32)
    found, distances = near_neighbours(matrix, 5)
    exact = cdist(matrix, matrix) + np.diag(np.full(700, np.inf))
    np.testing.assert_allclose(np.sort(distances), np.sort(exact)[:, :5], atol=2e-3)
    np.testing.assert_allclose(distances, np.take_along_axis(exact, found, axis=1), atol=2e-3)


def test_the_layout_is_as_faithful_as_the_plain_one_on_any_number_of_cores(monkeypatch):
    matrix = np.random.default_rng(0).normal(size=(250, 5)).astype(np.float32)
    points = fast_tsne(matrix, 30)
    assert trustworthiness(matrix, points) > trustworthiness(matrix, plain_tsne(matrix)) - 0.01
    monkeypatch.setattr(module, "cores", lambda: 1)
    assert np.array_equal(points, fast_tsne(matrix, 30))
