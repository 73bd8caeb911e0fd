"""Measure `check` on real ontologies.

python benchmarks/check.py planted ONTO [--kind KIND]   2% of the classes moved; how many lead the list
python benchmarks/check.py future OLD NEW               how many of OLD's first 100 rows NEW no longer holds
python benchmarks/check.py blind ONTO                   the first 40 rows, shuffled and without confidence
python benchmarks/check.py since ONTO                   a cold `suggest`, against `--since` after 20 edits

For `since`, ONTO is an OBO file, and the cache must not know it yet.
"""

import argparse
import os
import re
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import inme
from inme.ontology.hierarchy import Hierarchy, row
from inme.ontology.identifiers import iri_named
from inme.text.tokens import stems_of

ROWS = 100


def moves(ontology, kind, count):
    """Children, each with one of its parents and a wrong parent to take its place.

    An `uncle` is any sibling of the parent. A `word` is any class outside the grandparents' children
    whose label shares a word with the child's. A `cousin` is a child of an uncle; training plants none.
    """
    random, hierarchy, names = np.random.default_rng(1), Hierarchy.of(ontology), ontology.entities
    dead = {ontology.index.get(iri) for iri in ontology.deprecated}
    words, holders = [set(stems_of(ontology.label(iri))) for iri in ontology.classes], {}
    for number, stems in enumerate(words):
        for stem in stems:
            holders.setdefault(stem, set()).add(number)
    found = {}
    for place in random.permutation(len(ontology.subsumptions)):
        child, parent = map(ontology.index.get, ontology.subsumptions[place])
        options = set(hierarchy.children[row(hierarchy.parents, parent)].indices.tolist())
        if kind == "cousin":
            uncles = sorted(options - {parent})
            near = options.union(row(hierarchy.children, parent))
            options = set(hierarchy.children[np.array(uncles, int)].indices.tolist()) - near
        if kind == "word":
            near = options.union(row(hierarchy.children, parent))
            options = set().union(*(holders[stem] for stem in words[child])) - near
        options -= {child, *dead, *row(hierarchy.ancestors, child)}
        if child in dead or child in found or not options:
            continue
        wrong = random.choice(sorted(options))
        # No cycle is made, not even by two moves together, since the reasoner would find it.
        above = [wrong]
        for one in above:
            more = [*row(hierarchy.parents, one), *found.get(one, ())[1:]]
            above += [other for other in more if other not in above]
        if child not in above and wrong < len(ontology.classes):
            found[child] = (parent, wrong)
        if len(found) == count:
            break
    return [(names[child], names[parent], names[wrong]) for child, (parent, wrong) in found.items()]


def first_rows(ontology, count=ROWS, terms=None):
    """The first rows that rest on the detector, and not on the reasoner."""
    table = inme.check(ontology, min_confidence=0.01, terms=terms)
    table = table[table.action == "remove"]
    likely = table[table.confidence < 1]
    print(f"{ontology.name}: {len(table) - len(likely)} rows from the reasoner are left out")
    return likely.head(count)


def pairs_of(table, ontology, column="parent_id"):
    return [
        (iri_named(child, ontology), iri_named(parent, ontology) if parent else "")
        for child, parent in zip(table.id, table[column], strict=True)
    ]


def planted(ontology, kind):
    moved = moves(ontology, kind, len(ontology.classes) // 50)
    right, wrong = {move[:2] for move in moved}, {move[::2] for move in moved}
    table = first_rows(ontology.without(right).adding(wrong), None, ontology.entities)
    table = table.assign(
        planted=[pair in wrong for pair in pairs_of(table, ontology)],
        mended=[pair in right for pair in pairs_of(table, ontology, "better_parent_id")],
    )
    first = table.head(ROWS)
    print(
        f"{len(moved)} moved ({kind}): {first.planted.sum()} of the first {ROWS} rows are planted, "
        f"and {first.mended.sum()} name the old parent"
    )
    for low, high in [(0.1, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 1)]:
        band = table[table.confidence.between(low, high, "left")]
        print(
            f"  {len(band)} rows from {low}: mean {band.confidence.mean():.2f}, "
            f"planted {band.planted.mean():.2f}"
        )


def future(old, new):
    table, reasoner = first_rows(old), inme.reason(new)
    live = set(new.entities) - set(new.deprecated)
    table["later"] = [
        "a term is gone"
        if not live.issuperset([child, parent])
        else "holds"
        if parent in reasoner.ancestors(child)
        else "withdrawn"
        for child, parent in pairs_of(table, old)
    ]
    shown = ["later", "confidence", "id", "label", "parent_label", "better_parent_label"]
    print(table[shown].to_csv(sep="\t"))
    print(table.later.value_counts().to_dict(), f"mean confidence {table.confidence.mean():.2f}")


def blind(ontology):
    table = first_rows(ontology, 40).sample(frac=1, random_state=0)
    print(
        table[["id", "label", "parent_label", "definition", "parent_definition"]].to_csv(
            sep="\t", index=False
        )
    )
    print(f"mean confidence {table.confidence.mean():.2f}")


def timed(*arguments):
    before, start = sum(os.times()[2:4]), time.perf_counter()
    subprocess.run(["inme", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    print(f"{sum(os.times()[2:4]) - before:.1f} CPU s, {time.perf_counter() - start:.1f} s: inme", *arguments)


def since(path):
    timed("suggest", path)
    timed("check", path)
    text = Path(path).read_text()
    for child, parent, wrong in moves(inme.load(path), "uncle", 20):
        one, old, new = (iri.rpartition("/")[2].replace("_", ":") for iri in (child, parent, wrong))
        text = re.sub(rf"(\nid: {one}\n(?:.+\n)*?is_a: ){old}.*", rf"\g<1>{new}", text)
    with TemporaryDirectory() as folder:
        (edited := Path(folder, "edited.obo")).write_text(text)
        timed("check", edited, "--since", path, "-o", sheet := Path(folder, "sheet.tsv"))
        print(sheet.read_text().count("\tremove\t"), "rows propose a removal")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["planted", "future", "blind", "since"])
    parser.add_argument("ontologies", nargs="+")
    parser.add_argument("--kind", choices=["uncle", "word", "cousin"], default="uncle")
    given = parser.parse_args()
    if given.measure == "since":
        since(*given.ontologies)
    elif given.measure == "planted":
        planted(inme.load(given.ontologies), given.kind)
    else:
        {"future": future, "blind": blind}[given.measure](*map(inme.load, given.ontologies))
