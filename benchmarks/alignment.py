"""Measure alignment and the search for duplicates. docs/alignment.md gives the results.

    python benchmarks/alignment.py anatomy FOLDER [ENCODER]   # source.xml, target.xml, reference.xml
    python benchmarks/alignment.py humanities FOLDER          # a folder of such .rdf files for each pair
    python benchmarks/alignment.py planted ONTO...            # 300 exact synonyms become siblings
    python benchmarks/alignment.py merged OLD NEW             # the merge rows of OLD that NEW has made
    python benchmarks/alignment.py releases OLD NEW           # two releases, with IDs scrambled

Point INME_CACHE at an empty folder to time a cold run.
"""

import random
import resource
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean

import inme
from inme.curation.reference import Score
from inme.ontology.axioms import Edge
from inme.ontology.vocabulary import DEFINITIONS, EXACT_SYNONYMS, LABEL, LABELS, SYNONYMS
from inme.proposals.context import Context
from inme.proposals.merges import likely_duplicates
from inme.proposals.scope import in_scope

PLANTED, READ = 300, 100


def scored(folder, ending, encoder=None):
    source, target, reference = (Path(folder, name + ending) for name in ("source", "target", "reference"))
    score = inme.align(source, target, encoder=encoder).score(reference)
    print(Path(folder).name, "P {:.3f} R {:.3f} F1 {:.3f}, {} found of {}".format(*score))
    return score.f1


def anatomy(folder, encoder=None):
    scored(folder, ".xml", encoder)


def humanities(folder):
    print(f"mean F1 {mean(scored(pair, '.rdf') for pair in sorted(Path(folder).iterdir())):.3f}")


def first_merges(ontology):
    context = Context(ontology)
    return list(islice(likely_duplicates(context, in_scope(context), least=0), READ))


def planted(*ontologies):
    for ontology in map(inme.load, ontologies):
        own = {ontology.entities[number] for number in in_scope(Context(ontology))}
        own &= {child for child, _ in ontology.subsumptions}
        synonyms = [
            (iri, property, text)
            for iri, property, text in ontology.annotations
            if property in EXACT_SYNONYMS and iri in own and text.casefold() != ontology.label(iri).casefold()
        ]
        random.Random(0).shuffle(synonyms)
        chosen = list({row[0]: row for row in synonyms}.values())[:PLANTED]
        twins = {iri: f"{iri}999" for iri, _, _ in chosen}
        gone = {(iri, text) for iri, _, text in chosen}
        split = replace(ontology, annotations=[row for row in ontology.annotations if row[::2] not in gone])
        split = split.adding(
            [(twins[child], parent) for child, parent in ontology.subsumptions if child in twins],
            annotations=[(twins[iri], LABEL, text) for iri, _, text in chosen],
        )
        rows, pairs = first_merges(split), set(map(frozenset, twins.items()))
        found = sum(frozenset(one.edge[::2]) in pairs for one in rows)
        print(f"{ontology.name}: {found} of the first {len(rows)} rows are among {len(twins)} planted")
        print(f"  confidence from {rows[0].confidence:.2f} down to {rows[-1].confidence:.2f}")


def heirs_in(ontology):
    """Each term's ID in a release, also where it has been merged or replaced."""
    return {old: new for old, _, new in ontology.retired if new} | {iri: iri for iri in ontology.classes}


def merged(old, new):
    old, heirs = inme.load(old), heirs_in(inme.load(new))
    count = 0
    for _, (one, _, other), confidence, *_ in first_merges(old):
        count += (is_merged := heirs.get(one, one) == heirs.get(other, other))
        print(f"{confidence:.2f}", "merged" if is_merged else "      ", old.label(one), "=", old.label(other))
    print(f"{count} of the first {READ} rows have been merged")


def scrambled(ontology, prefix):
    """Names, definitions and edges under random IDs, and the ID that each class had."""
    numbers = random.Random(prefix).sample(range(10**7), len(ontology.classes))
    ids = {iri: f"urn:{prefix}:{number}" for iri, number in zip(ontology.classes, numbers, strict=True)}
    texts = {*LABELS, *DEFINITIONS, *SYNONYMS}
    bare = inme.Ontology.of(prefix, classes=ids.values(), properties=ontology.properties).adding(
        [Edge(ids[low], link, ids[high]) for low, link, high in ontology.edges if low in ids and high in ids],
        annotations=[
            (ids[iri], *rest) for iri, *rest in ontology.annotations if iri in ids and rest[0] in texts
        ],
    )
    return bare, {new: old for old, new in ids.items()}


def releases(old, new):
    old, new = inme.load(old), inme.load(new)
    (source, mine), (target, theirs) = scrambled(old, "old"), scrambled(new, "new")
    start = time.process_time()
    found = {(mine[one], theirs[other]) for one, other in inme.align(source, target).exact}
    print(f"aligning took {time.process_time() - start:.0f} CPU s")
    score = Score.of(found, {(iri, iri) for iri in old.classes if iri in new.index})
    print("P {:.3f} R {:.3f} F1 {:.3f}, {} found of {} that kept their ID".format(*score))


if __name__ == "__main__":
    begun = time.perf_counter()
    {job.__name__: job for job in (anatomy, humanities, planted, merged, releases)}[sys.argv[1]](
        *sys.argv[2:]
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{time.process_time():.0f} CPU s, {time.perf_counter() - begun:.0f} s on the clock, {peak:.1f} GB")
