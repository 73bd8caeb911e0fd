import pytest

from inme.ontology.value import Ontology, Source
from inme.ontology.vocabulary import SUBCLASS_OF
from inme.reading.helis import HELIS, helis_of
from inme.tasks.splits import Split, same_words, without_trivial


def split_asking(child, parent):
    pair = f"urn:{child}", f"urn:{parent}"
    return Split(Ontology.of(memberships=[pair]), (), (pair,), (pair,))


@pytest.mark.parametrize(
    ("child", "parent", "is_trivial"),
    [
        ("Iron_7", "Iron", True),
        ("SIDEDISH-12", "SideDish", True),
        ("SIDEDISH-DISH-12", "SideDish", True),
        ("Dish_Side_3", "SideDish", True),
        ("HOTSIDEDISH-12", "SideDish", False),
        ("Dish_3", "SideDish", False),
        ("SideDish_3", "Dish", False),
        ("12", "Dish", False),
    ],
)
def test_trivial_pairs_are_found_whatever_the_spacing_and_case(child, parent, is_trivial):
    split = without_trivial(split_asking(child, parent))
    assert (not split.test, not split.valid) == (is_trivial, is_trivial)
    assert split.training.memberships == ()


def test_the_looser_rule_asks_for_a_pair_that_is_spaced_differently():
    assert without_trivial(split_asking("SIDEDISH-12", "SideDish"), same_words).test


def test_helis_lacks_the_edges_that_only_its_graph_has():
    names = [HELIS + name for name in ("ComposedFood", "Pasta", "Soups")]
    nodes = "\n".join(f"{name}\t{number}" for number, name in enumerate(names))
    helis = helis_of([" ".join(names), *[""] * 5, nodes, f"{SUBCLASS_OF}\t0", "1 0 0\n2 0 0"], Source())
    assert helis.subsumptions == ((HELIS + "Soups", HELIS + "ComposedFood"),)
