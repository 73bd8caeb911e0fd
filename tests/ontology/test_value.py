import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inme import InmeError, Ontology
from inme.ontology.hierarchy import Hierarchy, row
from inme.ontology.toy import toy
from inme.ontology.vocabulary import LABEL
from inme.tasks.splits import random_split

names = st.sampled_from([f"urn:{letter}" for letter in "abcdefgh"])
edges = st.lists(st.tuples(names, names), min_size=1, max_size=25)


@given(edges, st.randoms(use_true_random=False))
def test_order_and_repeats_do_not_matter(pairs, random):
    shuffled = random.sample(pairs * 2, 2 * len(pairs))
    assert Ontology.of(subsumptions=pairs).fingerprint == Ontology.of(subsumptions=shuffled).fingerprint


@pytest.mark.parametrize("part", [part for part, count in toy().counts.items() if count])
def test_every_part_counts_in_the_fingerprint(part):
    assert dataclasses.replace(toy(), **{part: getattr(toy(), part)[1:]}).fingerprint != toy().fingerprint


def test_the_value_is_immutable_and_survives_pickling():
    with pytest.raises(dataclasses.FrozenInstanceError):
        toy().classes = ()
    assert pickle.loads(pickle.dumps(toy())) == toy()


@given(edges)
def test_ancestors_equal_a_plain_search_also_with_cycles(pairs):
    ontology = Ontology.of(subsumptions=pairs)
    ancestors = Hierarchy.of(ontology).ancestors
    for number, start in enumerate(ontology.classes):
        reached = {start}
        for _ in ontology.classes:
            reached |= {parent for child, parent in pairs if child in reached}
        assert {ontology.classes[i] for i in row(ancestors, number)} == reached - {start}


def test_an_ambiguous_label_is_not_guessed():
    ontology = Ontology.of(
        classes=["urn:a", "urn:b"], annotations=[("urn:a", LABEL, "x"), ("urn:b", LABEL, "X")]
    )
    with pytest.raises(InmeError, match="urn:a, urn:b"):
        ontology.resolve("x")


def test_a_name_stays_text_in_html():
    assert "<b>" not in Ontology.of("<b>")._repr_html_()


@pytest.mark.parametrize(
    ("count", "sizes"), [(10, (7, 1, 2)), (30, (21, 3, 6)), (29_778, (20_844, 2_977, 5_957))]
)
def test_split_sizes_follow_the_benchmark(count, sizes):
    split = random_split(Ontology.of(subsumptions=[(f"urn:{i}", "urn:top") for i in range(count)]))
    assert (len(split.train), len(split.valid), len(split.test)) == sizes


def test_the_seed_decides_the_split():
    assert random_split(toy(), 1) == random_split(toy(), 1) != random_split(toy(), 2)


def test_memberships_are_split_where_they_are_the_majority():
    members = [(f"urn:{i}", "urn:a") for i in range(20)]
    split = random_split(Ontology.of(subsumptions=[("urn:a", "urn:b")], memberships=members))
    assert set(split.test) < set(members)
    assert (len(split.training.memberships), len(split.training.subsumptions)) == (14, 1)
