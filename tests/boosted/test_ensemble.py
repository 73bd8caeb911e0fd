import lightgbm
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inme.boosted.ensemble import MOST_LEAVES, Ensemble


@given(count=st.sampled_from([3, 100, 2500]), levels=st.sampled_from([1, 3, 1000]), seed=st.integers(0, 999))
def test_the_scores_equal_lightgbms(count, levels, seed):
    random = np.random.default_rng(seed)
    features = np.float32(random.integers(-levels, levels, size=(count, 4)) / 10)
    settings = {"num_leaves": MOST_LEAVES, "verbose": -1, "num_threads": 1, "feature_pre_filter": False}
    booster = lightgbm.train(settings, lightgbm.Dataset(features, random.random(count)), 5)
    asked = np.float32(random.integers(-2 * levels, 2 * levels, size=(count, 4)) / 20)  # some on a threshold
    assert np.array_equal(Ensemble.of(booster).predict(asked.T), booster.predict(asked, num_threads=1))
