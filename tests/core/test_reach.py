import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import shortest_path

from inme.core.errors import InmeError
from inme.core.reach import reached_from_each
from inme.ontology.hierarchy import closure


@pytest.mark.parametrize("seed", range(20))
def test_the_search_finds_what_has_a_path(seed):
    arcs = csr_array(np.random.default_rng(seed).random((30, 30)) < seed / 200)
    distances, calls = shortest_path(arcs, unweighted=True), []
    reached = reached_from_each(arcs, lambda *facts: calls.append(facts), batch=seed)
    assert np.array_equal(reached.toarray(), (distances > 0) & np.isfinite(distances))
    assert (reached != closure(arcs)).nnz == 0
    assert np.max(calls, axis=0).tolist() == [distances[np.isfinite(distances)].max(), reached.nnz]


def test_a_long_chain_is_refused_at_once():
    with pytest.raises(InmeError, match="levels deep"):
        closure(eye_array(300_000, k=1, dtype=bool, format="csr"))
