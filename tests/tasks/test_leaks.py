import random
import string

import pytest

from inme.ontology.axioms import Edge
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import DEFINITION, EXACT_SYNONYM, LABEL, OBO, RDFS
from inme.tasks.leaks import without_restatements
from inme.tasks.splits import random_split

NUMBERS = range(1, 121)
RANDOM = random.Random(0)
WORDS = ["".join(RANDOM.choices(string.ascii_lowercase, k=7)) for _ in range(242)]
PART_OF = OBO + "BFO_0000050"


def iri(number):
    return f"{OBO}X_{number * 7919 % 10007:07}"


def curie(number):
    return f"X:{iri(number)[-7:]}"


def label(number):
    return f"{WORDS[number]} {WORDS[-number - 1]}"


def parent(number):
    return (number - 1) // 3


def path(number):
    return [*path(parent(number)), number] if number else [0]


def children(number):
    return [child for child in NUMBERS if parent(child) == number]


PAIRS = [(iri(number), iri(parent(number))) for number in NUMBERS]
LABELS = [(iri(number), LABEL, label(number)) for number in (0, *NUMBERS)]
TREE = Ontology.of(subsumptions=PAIRS, annotations=LABELS)
SPELLINGS = {
    "IRI": lambda n: iri(parent(n)),
    "ID": lambda n: curie(parent(n)),
    "number": lambda n: iri(parent(n))[-7:],
    "label": lambda n: label(parent(n)).upper(),
    "ID and label": lambda n: f"{curie(parent(n))} ! {label(parent(n))}",
    "label and ID": lambda n: f"{label(parent(n))} [{curie(parent(n))}]",
    "ID in a sentence": lambda n: f"Moved below {curie(parent(n))} in week {n}.",
    "JSON": lambda n: f'{{"depth": {len(path(n))}, "up": "{label(parent(n))}"}}',
    "fixed opening": lambda n: f"a kind of {label(parent(n))}",
    "breadcrumbs": lambda n: " > ".join(map(label, path(n))),
    "dashes": lambda n: " - ".join(map(label, path(n))),
    "slugs": lambda n: "https://example.org/" + "/".join(label(step).replace(" ", "-") for step in path(n)),
    "children": lambda n: "; ".join(map(label, children(n))),
    "IDs of children": lambda n: " ".join(map(curie, children(n))),
    "dotted notation": lambda n: ".".join(str(step % 3 + 1) for step in path(n)),
    "padded notation": lambda n: "".join(str(step % 3 + 1) for step in path(n)).ljust(8, "0"),
}


def stated(spelling, property="urn:note", numbers=NUMBERS):
    return [(iri(number), property, spelling(number)) for number in numbers if spelling(number)]


@pytest.mark.parametrize("part", ["annotations", "data_assertions"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_goes(spelling, part):
    assert without_restatements(TREE.adding(**{part: stated(SPELLINGS[spelling])})) == TREE


@pytest.mark.parametrize("part", ["assertions", "mappings"])
def test_links_go_in_either_direction(part):
    links = [(child, "urn:up", above) for child, above in PAIRS]
    links += [(above, "urn:down", child) for child, above in PAIRS]
    sound = TREE.adding(**{part: stated(lambda n: iri(121 - n))})
    assert without_restatements(sound.adding(**{part: links})) == sound


def test_restrictions_that_copy_the_hierarchy_go():
    sound = TREE.adding(Edge(iri(n), PART_OF, iri(121 - n)) for n in NUMBERS)
    assert without_restatements(sound.adding(Edge(child, "urn:up", above) for child, above in PAIRS)) == sound


@pytest.mark.parametrize("property", [DEFINITION, EXACT_SYNONYM, "urn:description"])
@pytest.mark.parametrize(
    "spelling",
    [
        lambda n: f"A {label(parent(n))} that is {WORDS[n]}.",
        lambda n: f"{WORDS[n]} {label(parent(n))}",
        lambda n: f"{label(n)} {label(parent(n))}",
    ],
)
def test_text_that_names_its_genus_stays(property, spelling):
    described = TREE.adding(annotations=stated(spelling, property))
    assert without_restatements(described) is described


def test_only_the_paths_among_the_comments_go():
    remarks = stated(lambda n: f"Checked in week {n}.", RDFS + "comment")
    paths = stated(SPELLINGS["breadcrumbs"], RDFS + "comment", NUMBERS[::2])
    assert without_restatements(TREE.adding(annotations=remarks + paths)) == TREE.adding(annotations=remarks)


def test_another_relation_is_guarded_on_request():
    parts = Ontology.of(classes=TREE.classes, annotations=LABELS).adding(
        Edge(s, PART_OF, o) for s, o in PAIRS
    )
    noted = parts.adding(annotations=stated(SPELLINGS["ID and label"]))
    copied = noted.adding(Edge(whole, "urn:has_part", part) for part, whole in PAIRS)
    assert without_restatements(copied, PART_OF) == parts
    assert without_restatements(copied) is copied


def test_a_split_trains_without_them_and_keeps_the_ontology_whole():
    noted = TREE.adding(annotations=stated(SPELLINGS["breadcrumbs"]))
    split = random_split(noted)
    assert split.ontology == noted
    assert split.training == random_split(TREE).training
