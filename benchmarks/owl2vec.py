"""Time OWL2Vec* from the file, with an empty cache.

    python benchmarks/owl2vec.py corpus     FoodOn: projection, depth 3, D_s + D_l, every walk
    python benchmarks/owl2vec.py vectors    FoodOn: the default profile, 100 dimensions
    python benchmarks/owl2vec.py deep       GO: as `corpus`, at depth 6, but only the first 20 blocks
    python benchmarks/owl2vec.py gensim     FoodOn: the training on the clock, beside gensim on all cores

The other figures are this process's CPU time, imports included, and its peak memory.
"""

import os
import resource
import sys
import time
from functools import partial
from itertools import islice
from tempfile import TemporaryDirectory
from timeit import timeit

import inme
from inme.core.threads import cores
from inme.embedding.owl2vec import OWL2Vec
from inme.embedding.walks.documents import CorpusSettings, make_corpus
from inme.embedding.walks.skipgram import SkipGram


def corpus(onto: str, depth: int, blocks: int | None = None) -> str:
    recipe = CorpusSettings(graph="projection", walk_depth=depth, walk_cap=0, documents="s+l")
    whole = make_corpus(inme.load(onto), recipe)
    sizes = [len(block.tokens) for block in islice(whole, blocks)]
    return f"{sum(sizes):,} tokens in {len(sizes)} of {whole.blocks} blocks"


def beside_gensim() -> str:
    from gensim.models import Word2Vec

    model = OWL2Vec()
    sentences, ours = (
        make_corpus(inme.load("foodon"), model.resolved(CorpusSettings)),
        model.resolved(SkipGram),
    )
    lists = [sentence for block in sentences for sentence in block.lists()]
    settings = {"epochs": ours.epochs, "alpha": ours.start_rate, "sample": ours.subsample, "min_count": 1}
    theirs = partial(Word2Vec, lists, sg=1, workers=cores(), **settings)
    first, second = (timeit(train, number=1) for train in (partial(ours.fit, sentences, 100), theirs))
    return f"ours {first:.1f} s, gensim {second:.1f} s; in all"


JOBS = {
    "gensim": beside_gensim,
    "corpus": lambda: corpus("foodon", 3),
    "vectors": lambda: inme.embed("foodon", "owl2vec", dim=100),
    "deep": lambda: corpus("go", 6, blocks=20),
}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        os.environ["INME_CACHE"] = folder
        result = JOBS[sys.argv[1]]()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{result}: {time.process_time():.1f} s, {megabytes:.0f} MB")
