"""On random ontologies, the tuned reasoner agrees with the plain rules and with itself from scratch."""

import random
from itertools import product

import pytest

from inme.logic.completion import complete
from inme.logic.normal_forms import Axiom, Normal, axioms_of, cut, singleton
from inme.logic.properties import REFLEXIVE, TRANSITIVE, chains_in
from inme.logic.reasoner import Reasoner
from inme.ontology.axioms import Combination, Edge, Restriction
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import DOMAIN, NOTHING, RANGE, SUBCLASS_OF, SUBPROPERTY_OF, THING, TYPE

CLASSES, PROPERTIES, INDIVIDUALS = "ABCDEFGH", "rst", "ab"
SEEDS = range(50)


def random_ontology(seed, ranges=True):
    rng = random.Random(seed)

    def expression(depth=2):
        dice = rng.random()
        if depth == 0 or dice < 0.35:
            return THING if dice < 0.02 and depth < 2 else rng.choice(CLASSES)
        if dice < 0.68:
            return Restriction(rng.choice(PROPERTIES), "some", expression(depth - 1))
        if dice < 0.70:
            return Restriction(rng.choice(PROPERTIES), "value", rng.choice(INDIVIDUALS))
        if dice < 0.72:
            return Restriction(rng.choice(PROPERTIES), "only", expression(depth - 1))
        if dice < 0.75:
            return Combination("not", (expression(depth - 1),))
        parts = tuple(expression(depth - 1) for _ in range(rng.choice([2, 2, 3])))
        return Combination("or" if dice < 0.8 else "and", parts)

    def some(most, make):
        return [make() for _ in range(rng.randint(0, most))]

    def property_axiom():
        kinds = [(SUBPROPERTY_OF, rng.choice(PROPERTIES)), (TYPE, TRANSITIVE)] * 3 + [(TYPE, REFLEXIVE)]
        kinds += [(kind, rng.choice(CLASSES)) for kind in (DOMAIN, RANGE, RANGE)[: 3 if ranges else 1]]
        return (rng.choice(PROPERTIES), *rng.choice(kinds))

    return Ontology.of(
        classes=CLASSES,
        individuals=INDIVIDUALS,
        properties=PROPERTIES,
        subsumptions=some(6, lambda: tuple(sorted(rng.sample(CLASSES, 2)))),
        memberships=some(2, lambda: (rng.choice(INDIVIDUALS), rng.choice(CLASSES))),
        assertions=some(1, lambda: ("a", rng.choice(PROPERTIES), "b")),
        restrictions=some(
            6, lambda: (rng.choice(CLASSES), Restriction(rng.choice(PROPERTIES), "some", rng.choice(CLASSES)))
        )
        + some(2, lambda: (expression(), expression())),
        equivalences=some(4, lambda: (rng.choice(CLASSES), expression())),
        disjointness=some(1, lambda: tuple(rng.sample(CLASSES, rng.choice([2, 2, 3])))),
        property_axioms=some(3, property_axiom),
        chains=some(
            2, lambda: (tuple(rng.choices(PROPERTIES, k=rng.choice([2, 2, 3]))), rng.choice(PROPERTIES))
        ),
    )


def ontology_of(axioms):
    fields = {field: [statement for other, statement in axioms if other == field] for field, _ in axioms}
    return Ontology.of(classes=CLASSES, individuals=INDIVIDUALS, **fields)


def random_edges(seed, count):
    rng, names = random.Random(seed), [*CLASSES, "New", "Newer"]
    relations = [SUBCLASS_OF] * 6 + [*PROPERTIES, TYPE]
    edges = (
        Edge(low, rng.choice(relations), high) for low, high in (rng.sample(names, 2) for _ in range(count))
    )
    return list(
        dict.fromkeys(edge._replace(subject="a") if edge.relation == TYPE else edge for edge in edges)
    )


QUESTIONS = [
    Edge(*parts) for parts in product(CLASSES, [SUBCLASS_OF, *PROPERTIES], [*CLASSES, THING, NOTHING])
]
QUESTIONS += [Edge(member, TYPE, parent) for member, parent in product(INDIVIDUALS, CLASSES)]


def plainly_entailed(ontology):
    axioms = list(axioms_of(ontology))
    normals = [Normal("subclass", (name, THING)) for name in (*CLASSES, *map(singleton, INDIVIDUALS))]
    normals += [normal for axiom in axioms for normal in cut(axiom)]
    supers, links = complete(normals, [chain for axiom in axioms for chain in chains_in(axiom)])
    restrictions = {(name, property, above) for name, property, filler in links for above in supers[filler]}

    def holds(subject, relation, target):
        above = supers[singleton(subject) if relation == TYPE else subject]
        is_plain = relation in (SUBCLASS_OF, TYPE)
        return NOTHING in above or (
            target in above if is_plain else (subject, relation, target) in restrictions
        )

    return {edge for edge in QUESTIONS if holds(*edge)}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tuned_reasoner_equals_the_plain_one(seed):
    ontology = random_ontology(seed, ranges=False)
    assert set(filter(Reasoner(ontology).entails, QUESTIONS)) == plainly_entailed(ontology)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_matrices_hold_what_is_entailed(seed):
    ontology = random_ontology(seed)
    reasoner, index = Reasoner(ontology), ontology.index
    live = [name for name in ontology.entities if name not in reasoner.unsatisfiable]
    assert live == [name for name in ontology.entities if not reasoner.entails(name)]
    above = {low: {high for high in CLASSES if reasoner.entails(low, high)} for low in live}
    parents, fillers = reasoner.hierarchy.parents.toarray(), reasoner.fillers("r").toarray()
    for low in live:
        assert reasoner.ancestors(low) == above[low] - {low}
        strict = {high for high in above[low] if low not in above[high]}
        far = {high for middle in strict for high in above[middle] if middle not in above[high]}
        assert {high for high in CLASSES if parents[index[low], index[high]]} == above[low] - far - {low}
        assert list(fillers[index[low]]) == [reasoner.entails(low, high, "r") for high in ontology.entities]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_explanation_entails_its_conclusion_and_has_no_axiom_to_spare(seed):
    ontology = random_ontology(seed)
    reasoner = Reasoner(ontology)

    def entail(axioms, edge):
        return Reasoner(ontology_of(axioms)).entails(edge)

    entailed = list(filter(reasoner.entails, QUESTIONS))
    for edge in random.Random(seed).sample(entailed, 8):
        axioms = reasoner.explain(edge)
        assert set(axioms) <= set(axioms_of(ontology)) and entail(axioms, edge)
        assert not any(entail([other for other in axioms if other != axiom], edge) for axiom in axioms)
        assert all(map(reasoner.text, axioms))


def faults(ontology, edges=()):
    """From scratch: the unsatisfiable entities, and the pairs of equivalent classes."""
    reasoner = Reasoner(ontology.adding(edges, classes=["New", "Newer"]))
    live = set(reasoner.ontology.classes) - set(reasoner.unsatisfiable)
    above = {(low, high) for low in live for high in reasoner.ancestors(low)}
    return set(reasoner.unsatisfiable), {pair for pair in above if pair[::-1] in above}


@pytest.mark.parametrize("seed", SEEDS)
def test_conflicts_equal_those_found_from_scratch(seed):
    ontology = random_ontology(seed)
    reasoner, (empty, same) = Reasoner(ontology), faults(ontology)
    if reasoner.entails(THING):
        return
    for count in (1, 2, 5):
        edges = random_edges(seed * 10 + count, count)
        conflicts, (now_empty, now_same) = reasoner.conflicts(edges), faults(ontology, edges)
        named = {name for edge in edges for name in edge} | set(ontology.entities)
        emptied = [name for kind, classes, _ in conflicts if kind == "unsatisfiable" for name in classes]
        assert sorted(emptied) == sorted((now_empty - empty) & named)
        merged = {
            pair
            for kind, classes, _ in conflicts
            if kind == "equivalent"
            for pair in product(classes, classes)
            if pair[0] != pair[1]
        }
        assert {pair for pair in now_same - same if named.issuperset(pair)} <= merged <= now_same
        for kind, classes, blamed in conflicts:
            assert kind == "unsatisfiable" or not same.issuperset(
                (classes[0], other) for other in classes[1:]
            )
            assert blamed and set(blamed) <= set(edges)
            their_empty, their_same = faults(ontology, blamed)
            assert their_empty.issuperset(classes) or (kind == "equivalent" and classes[:2] in their_same)


@pytest.mark.parametrize("seed", SEEDS)
def test_lists_of_edges_are_treated_as_one_edge_after_another(seed):
    ontology, edges = random_ontology(seed), random_edges(seed, 9)
    reasoner, kept, rest = Reasoner(ontology), [], list(edges)
    before = list(map(reasoner.entails, QUESTIONS))
    for edge in edges:
        kept += [] if reasoner.conflicts([*kept, edge]) else [edge]
    assert reasoner.compatible(edges) == kept
    for edge in reversed(edges):
        if Reasoner(ontology.adding(set(rest) - {edge})).entails(edge):
            rest.remove(edge)
    assert reasoner.implied(edges) == [edge for edge in edges if edge not in rest]
    assert list(map(reasoner.entails, QUESTIONS)) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_inferred_that_a_model_refutes(seed):
    """We make up a small world and keep the axioms that are true in it, without normal forms."""
    rng, world = random.Random(seed), set(range(4))
    members = {name: {x for x in world if rng.random() < 0.5} for name in CLASSES} | {
        THING: world,
        NOTHING: set(),
    }
    members |= {name: {rng.randrange(4)} for name in INDIVIDUALS}
    pairs = {name: {pair for pair in product(world, world) if rng.random() < 0.2} for name in PROPERTIES}
    pairs["t"] |= pairs["s"] | ({(x, x) for x in world} if seed % 2 else set())

    def extension(expression):
        if isinstance(expression, str):
            return members[expression]
        if isinstance(expression, Restriction):
            filler = extension(expression.filler)
            filler = world - filler if expression.quantifier == "only" else filler
            found = {x for x, y in pairs[expression.property] if y in filler}
            return world - found if expression.quantifier == "only" else found
        parts = list(map(extension, expression.operands))
        if expression.operator == "not":
            return world - parts[0]
        return set.intersection(*parts) if expression.operator == "and" else set.union(*parts)

    def is_true(axiom):
        paths = {(x, x) for x in world}
        for steps, implied in chains_in(axiom):
            for step in steps:
                paths = {(x, z) for x, y in paths for middle, z in pairs[step] if middle == y}
            return paths <= pairs[implied]
        if axiom.field == "property_axioms":
            property, kind, target = axiom.statement
            return {pair[kind == RANGE] for pair in pairs[property]} <= members[target]
        if axiom.field == "assertions":
            return members["a"] <= extension(Restriction(axiom.statement[1], "value", "b"))
        sets = list(map(extension, axiom.statement))
        if axiom.field == "disjointness":
            return sum(map(len, sets)) == len(set.union(*sets))
        return sets[0] == sets[1] if axiom.field == "equivalences" else sets[0] <= sets[1]

    axioms = [axiom for other in range(20) for axiom in axioms_of(random_ontology(20 * seed + other))]
    reasoner = Reasoner(ontology_of(list(filter(is_true, axioms))))
    entailed = list(filter(reasoner.entails, QUESTIONS))
    assert len(entailed) > 2 * len(CLASSES) and all(is_true(Axiom.of(edge)) for edge in entailed)
