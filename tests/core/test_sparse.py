import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from inme.boosted.products import paired, top, top_products


def matrices(rows, columns):
    return arrays(np.float32, (rows, columns), elements=st.sampled_from([0, 0, 1, 2, 3]))


@given(matrices(4, 5), matrices(5, 7), st.integers(1, 8), st.booleans())
def test_top_products_are_the_largest_entries_of_the_product(left, right, k, largest):
    terms = left[:, :, None] * right
    plain = terms.max(axis=1) if largest else terms.sum(axis=1)
    fast = top_products(csr_array(left), csr_array(right), k, largest).toarray()
    assert np.array_equal(fast[fast > 0], plain[fast > 0])
    assert np.array_equal(np.sort(fast)[:, -k:], np.sort(plain)[:, -k:])
    assert ((fast > 0).sum(axis=1) <= k).all()


@given(matrices(4, 5), matrices(3, 5), st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2))))
def test_paired_is_the_weighted_dot_product_in_any_order(left, right, pairs):
    rows, columns = np.array(pairs, int).reshape(-1, 2).T
    weights = np.array([1.0, -2, 0, 2**44, 0.5])
    fast = paired(csr_array(left), csr_array(right), rows, columns, weights)
    assert np.array_equal(fast, (left[rows] * right[columns] * weights).sum(axis=1))


def test_ties_do_not_follow_the_order_of_ids():
    kept = top(csr_array(np.ones((1, 10_000), np.float32)), 100).indices
    assert np.bincount(kept // 2500).min() >= 15
