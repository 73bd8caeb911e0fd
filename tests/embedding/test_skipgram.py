from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from gensim.models import Word2Vec

from inme.embedding.walks import documents, skipgram
from inme.embedding.walks.documents import CorpusSettings, make_corpus
from inme.embedding.walks.skipgram import SkipGram
from inme.ontology.toy import toy


@pytest.mark.parametrize("change", [{"negatives": 2}, {"window": 1}, {"subsample": 0}, {"start_rate": 0.1}])
def test_each_setting_reaches_the_training(change):
    corpus, usual = make_corpus(toy(), CorpusSettings()), SkipGram(epochs=1)
    assert not np.array_equal(usual.fit(corpus, 4).matrix, replace(usual, **change).fit(corpus, 4).matrix)


def test_each_epoch_trains_on_every_sentence_while_the_rate_falls_to_nothing(monkeypatch):
    calls = []
    monkeypatch.setattr(documents, "BLOCK_TOKENS", 100)
    monkeypatch.setattr(skipgram, "SLICE", 7)
    monkeypatch.setattr(Word2Vec, "train", lambda model, sentences, **given: calls.append((sentences, given)))
    corpus = make_corpus(toy(), CorpusSettings())
    SkipGram(epochs=2, start_rate=0.1).fit(corpus, 4)
    assert corpus.blocks > 1
    assert [*chain(*(part for part, _ in calls))] == 2 * [*chain(*(block.lists() for block in corpus))]
    starts, ends = ([given[name] for _, given in calls] for name in ("start_alpha", "end_alpha"))
    assert starts == [0.1, *ends[:-1]] and ends[-1] == pytest.approx(1e-4)
