import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.metrics import adjusted_rand_score

from inme.clustering import kmeans as module
from inme.clustering.kmeans import STARTS, kmeans, merge_centres, numbered_by_size, shares
from inme.core.arrays import members_by_group


def blobs(count, size, seed=0):
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(count), size)
    return np.float32(
        random.normal(size=(count, 20))[truth] + 0.05 * random.normal(size=(len(truth), 20))
    ), truth


@given(st.integers(0, 1000), st.integers(1, 11))
def test_merging_equals_scipys_ward_on_repeated_points(seed, k):
    random = np.random.default_rng(seed)
    centres, sizes = random.normal(size=(12, 3)), random.integers(1, 5, 12)
    points = np.repeat(centres, sizes, axis=0)
    groups = fcluster(ward(points), k, "maxclust")
    expected = [points[groups == group].mean(axis=0) for group in set(groups)]
    assert np.allclose(np.sort(merge_centres(centres, sizes, k), axis=0), np.sort(expected, axis=0))


@given(st.lists(st.integers(1, 50), min_size=2, max_size=16), st.data())
def test_shares_add_up_and_fit(sizes, data):
    sizes = np.array([*sizes, 2])
    k = data.draw(st.integers(len(sizes), sizes.sum()))
    parts = shares(sizes, k)
    assert parts.sum() == k and (parts >= 1).all() and (parts <= sizes).all()


@pytest.mark.parametrize("start", STARTS)
def test_planted_groups_are_found(start):
    points, truth = blobs(12, 30)
    assert adjusted_rand_score(truth, kmeans(points, 12, start=start)) == 1


def test_very_many_clusters_are_found_in_parts(monkeypatch):
    monkeypatch.setattr(module, "MOST_AT_ONCE", 20)
    points, truth = blobs(60, 10)
    labels = kmeans(points, 60)
    assert labels.max() == 59 and adjusted_rand_score(truth, labels) > 0.85


@given(st.integers(0, 1000), st.integers(1, 30), st.sampled_from(list(STARTS)))
def test_equal_rows_stay_together_and_limit_the_count(seed, k, start):
    points = np.random.default_rng(seed).integers(-1, 2, (30, 2)).astype(np.float32)
    points[::2] *= -1  # some zeros are now negative
    labels, distinct = kmeans(points, k, seed, start), set(map(tuple, points))
    assert len(set(zip(map(tuple, points), labels, strict=True))) == len(distinct)
    assert set(labels) == set(range(min(k, len(distinct))))


def test_numbers_follow_size_and_then_the_first_member():
    assert numbered_by_size(np.array([7, 3, 9, 9, 9, 3, 7])).tolist() == [1, 2, 0, 0, 0, 2, 1]


@pytest.mark.parametrize("start", STARTS)
def test_each_point_is_nearest_to_the_mean_of_its_own_cluster(start):
    random = np.random.default_rng(0)
    points = np.repeat(random.random((150, 2), np.float32), random.choice([1, 30], 150), axis=0)
    labels = kmeans(points, 8, start=start)
    means = np.array([points[labels == cluster].mean(axis=0) for cluster in range(8)])
    assert np.array_equal(np.linalg.norm(points[:, None] - means, axis=2).argmin(axis=1), labels)


def test_the_ward_start_ends_with_less_inertia_than_the_usual_one():
    points = blobs(40, 10)[0] + np.float32(np.random.default_rng(1).normal(0, 0.5, (400, 20)))

    def inertia(start):
        groups = members_by_group(kmeans(points, 40, start=start))
        return sum(len(group) * points[group].var(axis=0).sum() for group in groups)

    assert inertia("ward") < 0.98 * inertia("k-means++")
