from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy.spatial.distance import pdist

from inme import InmeError, embed
from inme.embedding.walks import documents, skipgram, skipgram_steps
from inme.embedding.walks.documents import CorpusSettings, make_corpus
from inme.embedding.walks.plain_skipgram import plain_step
from inme.embedding.walks.sentences import Corpus
from inme.embedding.walks.skipgram import SkipGram
from inme.ontology.toy import toy


@pytest.mark.parametrize("change", [{"negatives": 2}, {"window": 1}, {"subsample": 0}, {"start_rate": 0.1}])
def test_each_setting_reaches_the_training(change):
    corpus, usual = make_corpus(toy(), CorpusSettings()), SkipGram(epochs=1)
    assert not np.array_equal(usual.fit(corpus, 4).matrix, replace(usual, **change).fit(corpus, 4).matrix)


@pytest.fixture
def steps(monkeypatch):
    """The tokens, windows, targets and rates that each slice is trained with."""
    calls = []
    monkeypatch.setattr(skipgram_steps, "take_steps", lambda v, u, *given: calls.append(given) or 0.0)
    return calls


def test_each_epoch_trains_on_every_sentence_while_the_rate_falls_to_nothing(monkeypatch, steps):
    monkeypatch.setattr(documents, "BLOCK_TOKENS", 100)
    monkeypatch.setattr(skipgram, "SLICE", 7)
    corpus = make_corpus(toy(), CorpusSettings())
    names = list(SkipGram(epochs=2, start_rate=0.1, subsample=0).fit(corpus, 4).rows)
    tokens, _, _, rates = map(np.concatenate, zip(*steps, strict=True))
    assert corpus.blocks > 1
    assert [names[token] for token in tokens] == 2 * [*chain(*corpus.decoded())]
    assert rates[0] == 0.1 and rates[-1] == pytest.approx(1e-4) and (np.diff(rates) <= 0).all()


def test_windows_have_every_width_and_stay_inside_their_sentence(steps):
    corpus = Corpus.of([f"{number}-{place}" for place in range(number % 9)] for number in range(300))
    names = list(SkipGram(epochs=1, window=3, subsample=0).fit(corpus, 2).rows)
    [(tokens, windows, _, _)] = steps
    assert all(len({names[t].split("-")[0] for t in tokens[start:stop]}) == 1 for start, stop in windows)
    assert set(abs(windows - [0, 1] - np.arange(len(tokens))[:, None]).ravel()) == {0, 1, 2, 3}


def test_common_tokens_are_thinned_and_drawn_as_negatives_by_the_stated_rules(steps):
    rows = SkipGram(epochs=1, subsample=0.1).fit(Corpus.of([["common"] * 9 + ["rare"]] * 2000), 2).rows
    [(tokens, _, targets, _)] = steps
    assert (tokens == rows["rare"]).sum() == 2000
    assert (tokens == rows["common"]).sum() == pytest.approx(18_000 * (1 / 3 + 1 / 9), rel=0.03)
    assert (targets[:, 1:] == rows["rare"]).mean() == pytest.approx(1 / (1 + 9**0.75), rel=0.03)


@pytest.mark.parametrize("seed", range(20))
def test_the_compiled_steps_equal_the_plain_ones(seed):
    random = np.random.default_rng(seed)
    fast = random.normal(0, 0.3, (2, 6, random.integers(1, 70))).astype(np.float32)
    plain, targets = fast.copy(), random.integers(6, size=(9, random.integers(2, 8)), dtype=np.int32)
    tokens, rates = targets[:, 0].copy(), random.random(9) / 10
    windows = np.array([(a, b) for a, b in pairwise([0, 4, 5, 9]) for _ in range(a, b)])
    loss = sum(
        plain_step(*plain, tokens[near], tokens[place], targets[place, 1:], rates[place])
        for place in range(9)
        for near in range(*windows[place])
        if near != place
    )
    assert skipgram_steps.take_steps(*fast, tokens, windows, targets, rates) == pytest.approx(loss, rel=2e-3)
    assert np.allclose(fast, plain, atol=2e-3)


@pytest.mark.parametrize("walker", ["random", "wl"])
def test_the_vectors_lie_as_those_of_gensim_do(walker):
    corpus = make_corpus(toy(), CorpusSettings(walker=walker))
    ours = SkipGram(epochs=30, subsample=0).fit(corpus, 16)
    theirs = Word2Vec([*corpus.decoded()], vector_size=16, sg=1, sample=0, min_count=1, epochs=30, workers=1)
    distances = pdist(ours.matrix), pdist(theirs.wv[list(ours.rows)])
    assert np.corrcoef(*distances)[0, 1] > 0.9
    assert distances[0].mean() == pytest.approx(distances[1].mean(), rel=0.1)


def test_a_training_that_diverges_ends_in_a_message():
    with pytest.raises(InmeError, match="lower the learning rate"):
        embed(toy(), "owl2vec", settings="start_rate=1 epochs=300 subsample=0 negatives=50")
