import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import inme
from inme.boosted import booster, training
from inme.boosted.candidates import Queries, retrieve
from inme.boosted.features import describe
from inme.boosted.graph import masked, whole_graph
from inme.boosted.masking import folds
from inme.commands.main import main
from inme.ontology.axioms import Combination, Edge, Restriction
from inme.ontology.hierarchy import told_pairs
from inme.ontology.toy import toy, toy_iri
from inme.ontology.vocabulary import LABEL, OBO, SUBCLASS_OF
from inme.proposals import confidence
from inme.tasks.splits import random_split
from inme.tasks.task import Task
from inme.text.negation import polarity

KINDS = ("saw", "drill", "hammer", "file")
TOOLS = dict.fromkeys(KINDS, "tool") | {"power tool": "tool"}
TOOLS |= {f"{sort} {kind}": kind for kind in KINDS for sort in ("electric", "folding", "small")}


@pytest.fixture(autouse=True)
def few_maskings(monkeypatch):
    monkeypatch.setattr(training, "MOST_MASKINGS", 3)


def iri(label, prefix="T"):
    return OBO + f"{prefix}_" + "".join(filter(str.isalpha, label))


def tools(parents=(), **parts):
    """A small ontology of tools, with more classes in `parents`. A parent of None makes an orphan."""
    parents = TOOLS | dict(parents)
    labels = [(iri(label), LABEL, label) for label in {*parents, "tool"}]
    edges = [(iri(child), iri(parent)) for child, parent in parents.items() if parent]
    plain = inme.Ontology.of(classes=map(iri, parents), subsumptions=edges, annotations=labels)
    return plain.adding(**parts)


def offered(ontology, term, **options):
    return inme.suggest(ontology, top=30, terms=term, **options).parent_label.tolist()


def test_trees_find_the_missing_parents_of_edam_better_than_the_prior(monkeypatch, tmp_path):
    edam = inme.load("edam")
    hidden = dict(
        edam.subsumptions[i] for i in np.random.default_rng(0).permutation(len(edam.subsumptions))[:200]
    )

    def first_right():
        table = inme.suggest(edam.without(hidden.items()), top=1, terms=list(hidden))
        return sum(hidden[child] == parent for child, parent in zip(table.id, table.parent_id, strict=True))

    trained = first_right()
    monkeypatch.setattr(booster, "FEWEST_CHILDREN", 10**6)
    monkeypatch.setenv("INME_CACHE", str(tmp_path))
    assert trained > first_right() + 20


@pytest.mark.parametrize(
    "label",
    ["non-power tool", "nonpower tool", "tool without power", "tool other than power", "tool (excl. power)"],
)
def test_a_label_is_never_put_under_what_it_denies(label):
    assert "power tool" in offered(tools({"big power tool": "tool"}), "big power tool")
    assert "power tool" not in offered(tools({label: "tool"}), label)
    assert label not in offered(tools({label: "tool"}), "power tool")
    assert "power tool" not in inme.place(tools(), [label], top=30).parent_label.tolist()


@pytest.mark.parametrize("label", ["NO synthase", "unit", "note", "freezer", "meat without meat", "Canon"])
def test_these_labels_deny_nothing(label):
    assert polarity(label)[1] == ()


def test_an_excluded_parent_stays_away_with_all_below_it():
    exclusion = (iri("toy hammer"), "http://example.org/excluded_subClassOf", iri("hammer"))
    assert offered(tools({"toy hammer": None}), "toy hammer")[0] == "hammer"
    left = offered(tools({"toy hammer": None}, annotations=[exclusion]), "toy hammer")
    assert left and not [label for label in left if "hammer" in label]


def test_another_relation_rules_a_pair_out_unless_it_goes_with_parents():
    def part(child, whole):
        return Edge(iri(child), "urn:part_of", iri(whole))

    assert "saw" not in offered(tools({"tooth saw": None}, edges=[part("tooth saw", "saw")]), "tooth saw")
    usual = [part("tooth saw", "saw"), *(part(f"small {kind}", kind) for kind in KINDS)]
    assert offered(tools({"tooth saw": None}, edges=usual), "tooth saw")[0] == "saw"


POWERED = Restriction("urn:driven_by", "some", "urn:motor")
DEFINED = [(iri("power tool"), Combination("and", (iri("tool"), POWERED)))]


def test_an_inferred_parent_is_not_offered():
    assert "power tool" in offered(tools({"power saw": "saw"}), "power saw")
    defined = tools({"power saw": "saw"}, equivalences=DEFINED, restrictions=[(iri("power saw"), POWERED)])
    assert "power tool" not in offered(defined, "power saw")


def test_a_parent_that_the_reasoner_refutes_is_not_offered():
    never = [(iri("power saw"), Combination("not", (POWERED,)))]
    assert "power tool" not in offered(
        tools({"power saw": "saw"}, equivalences=DEFINED, restrictions=never), "power saw"
    )


def test_the_likely_rows_can_be_accepted_together(monkeypatch):
    monkeypatch.setitem(confidence.WEIGHTS, "constant", 50)
    ontology = tools()
    table = inme.suggest(ontology)
    edges = [
        Edge(iri(child), SUBCLASS_OF, iri(parent))
        for child, parent in zip(table.label, table.parent_label, strict=True)
    ]
    assert len(edges) > 10 and inme.reason(ontology).conflicts(edges) == []


def test_nothing_is_inferred_from_a_masked_edge():
    ontology = tools(equivalences=DEFINED, restrictions=[(iri("saw"), POWERED)])
    task, (saw, tool, power) = (
        Task.of(ontology),
        (ontology.index[iri(name)] for name in ("saw", "tool", "power tool")),
    )
    whole = whole_graph(task)
    assert whole.parents[saw, power]
    assert not masked(task, whole, np.array([[saw, tool]])).ancestors[saw, power]


def test_an_asserted_edge_can_be_scored():
    graph, pair = (
        whole_graph(Task.of(toy())),
        [toy().index[toy_iri(name)] for name in ("lemon", "citrus fruit")],
    )
    found = retrieve(graph, Queries.of(graph, np.array(pair[:1])))
    assert pair[1] not in found.pairs[:, 1]
    pairs = describe(found.including(np.array([[0, pair[1]]])))
    assert pairs["text/text cosine"][pairs.candidates == pair[1]].item() > 0


def test_another_edge_leaves_the_folds_of_the_rest_alone():
    task = Task.of(tools())
    graph = whole_graph(task)
    with_it, without_it = (
        next(folds(graph, edges, 3, seed=0)).tolist() for edges in (task.pairs, task.pairs[1:])
    )
    assert without_it == [edge for edge in with_it if edge != task.pairs[0].tolist()] != []


def test_only_own_terms_get_rows_unless_others_are_chosen():
    foreign = iri("big saw", "OTHER")
    ontology = tools(
        {"big drill": "tool"},
        edges=[(foreign, iri("tool")), Edge(iri("file"), "urn:sharpens", foreign)],
        annotations=[(foreign, LABEL, "big saw")],
    )
    curator = inme.Curator(ontology)
    asked = set(curator.suggest(min_confidence=0).label)
    assert "big drill" in asked and "big saw" not in asked
    assert set(curator.suggest(min_confidence=0, prefix="other").label) == {"big saw"}
    assert set(curator.suggest(min_confidence=0, under="saw").label) == {
        label for label in TOOLS if "saw" in label
    }
    with pytest.raises(inme.InmeError, match="has the prefix 'GO'"):
        curator.suggest(prefix="GO")


def test_a_rejected_row_makes_room_for_the_next():
    ontology = tools({"big drill": "tool"})
    first, second, third = offered(ontology, "big drill")[:3]
    rows = [(iri("big drill"), iri(first), "no"), (iri("big drill"), iri(second), "maybe")]
    earlier = pd.DataFrame(rows, columns=["id", "parent_id", "accept"])
    table = inme.suggest(ontology, top=2, terms="big drill", decisions=earlier)
    assert table.parent_label.tolist() == [second, third] and table["rank"].tolist() == [1, 2]


def test_the_default_list_holds_the_gap_and_no_look_alike():
    table = inme.suggest(tools({"big drill": None}))
    assert table[["label", "parent_label"]].to_numpy().tolist() == [["big drill", "drill"]]
    assert "its label ends in 'drill'" in table.evidence[0]


def test_a_replay_ranks_added_parents_and_counts_what_came_to_hold(tmp_path):
    for name, parent in [("old", "tool"), ("new", "drill")]:
        rows = [f"{child},{above}" for child, above in (TOOLS | {"big drill": parent}).items()]
        (tmp_path / f"{name}.csv").write_text("\n".join(["name,parent", "tool,", *rows]))
    old, new = str(tmp_path / "old.csv"), str(tmp_path / "new.csv")
    record = json.loads(CliRunner().invoke(main, ["eval", old, "--against", new, "--json"]).stdout)
    assert (record["added_parents"]["n_edges"], record["added_parents"]["mrr"]) == (1, 1)
    assert record["first_rows"]["held"] == 1 < record["first_rows"]["open"]
    assert "older release first" in CliRunner().invoke(main, ["eval", new, "--against", old]).output
    assert "takes no dim" in CliRunner().invoke(main, ["eval", old, "--against", new, "--dim", "4"]).output


def test_a_corrected_row_does_not_come_back():
    ontology = tools({"big drill": "tool"})
    table = inme.suggest(ontology, top=1, terms=pd.Series(["big drill", "big drill"]))
    corrected = table.assign(accept="yes", parent_id=iri("power tool"), parent_label="power tool")
    assert table.parent_label[0] not in offered(ontology, "big drill", decisions=corrected)


def test_an_edge_that_a_definition_repeats_is_never_held_out():
    defined = [
        (iri(child), Combination("and", (iri(kind), Restriction("urn:is", "some", iri(child)))))
        for child, kind in TOOLS.items()
        if "small" in child
    ]
    for seed in range(5):
        split = random_split(tools(equivalences=defined), seed)
        assert split.test and not set(told_pairs(split.training)).intersection(split.valid + split.test)
