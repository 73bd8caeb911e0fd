from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rdflib
from click.testing import CliRunner

import inme
from inme.boosted import booster, training
from inme.boosted.candidates import retrieve
from inme.boosted.graph import whole_graph
from inme.commands.main import main
from inme.core.sparse import entries
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.identifiers import iri_named
from inme.ontology.terms import Term
from inme.ontology.toy import toy
from inme.proposals.masking import removals
from inme.proposals.new_candidates import retrieve_for_new
from inme.tasks.task import Task
from inme.text.views import term_of

PARENTS = dict.fromkeys(("saw", "drill", "hammer", "wrench"), "tool")
PARENTS |= {f"{sort} {kind}": kind for kind in PARENTS for sort in ("folding", "small")}
PARENTS |= {"long band saw": "saw", "wide band saw": "saw", "S wrench": "wrench", "non-band saw": "saw"}
IDS = {label: f"T:{number}" for number, label in enumerate(["tool", *PARENTS], 1)}
BAND_SAW = {"id": "T:100", "label": "band saw", "definition": "A saw that runs in a loop."}


@pytest.fixture(autouse=True)
def few_maskings(monkeypatch, tmp_path):
    monkeypatch.setattr(training, "MOST_MASKINGS", 3)
    monkeypatch.chdir(tmp_path)


def tools(more=""):
    stanzas = [
        f"[Term]\nid: {number}\nname: {label}\n"
        + (f"is_a: {IDS[PARENTS[label]]}\n" if label in PARENTS else "")
        + 'synonym: "spanner" EXACT []\n' * (label == "wrench")
        for label, number in IDS.items()
    ]
    Path("tools.obo").write_text("\n".join(["format-version: 1.2\nontology: t\n", *stanzas, more]))
    return "tools.obo"


def positions(table):
    return list(zip(table.parent_label, table.child_label, strict=True))


def test_a_term_goes_under_another_of_its_batch_unless_placed_separately():
    curator, batch = (
        inme.Curator(tools()),
        [
            {"label": "steel claw hammer"},
            {"label": "claw hammer", "definition": "A hammer that pulls nails."},
        ],
    )
    assert curator.place(batch, 1).parent_label.tolist() == ["claw hammer", "hammer"]
    assert "claw hammer" not in set(curator.place(batch, separately=True).parent_label)


def test_plurals_word_order_and_obsolete_terms_are_marked():
    curator = inme.Curator(
        tools(f"[Term]\nid: T:50\nname: obsolete mallet\nis_obsolete: true\nreplaced_by: {IDS['hammer']}\n")
    )
    plural, order, obsolete, fresh = curator.place(
        ["small saws", "drill, small", "mallet", "awl"], 1
    ).evidence
    assert f"{IDS['small saw']} 'small saw'" in plural and f"{IDS['small drill']} 'small drill'" in order
    assert f"obsolete T:50, which {IDS['hammer']} 'hammer' replaced" in obsolete
    assert "already exists" not in fresh


def test_evidence_quotes_the_words_that_matched():
    curator = inme.Curator(tools())
    table = curator.place({"label": "ratchet", "definition": "Spanners that turn one way."}, 1)
    assert "opens with 'spanners', and 'spanner' is a synonym of 'wrench'" in table.evidence[0]
    table = curator.place("plumber's wrench", 20)
    assert table.parent_label[0] == "wrench"
    assert not table[table.parent_label == "S wrench"].evidence.str.contains("its label").any()


def test_a_parent_that_only_the_opening_of_a_definition_points_to_is_retrieved():
    rows = [("T:0", "root", "", "")]
    rows += [(f"T:h{i}", f"hub{'x' * i}", "T:0", "") for i in range(8)]
    rows += [(f"T:h{i}-{j}", f"leaf {i} {j}", f"T:h{i}", "") for i in range(8) for j in range(3)]
    rows += [("T:hoist", "hoist", "T:h0-0", "")]
    pd.DataFrame(rows, columns=["id", "label", "parent", "definition"]).to_csv("t.csv", index=False)
    context = inme.Curator("t.csv").context
    query = context.new_queries([Term("jack", "A jack is a kind of hoist that stands on the ground.")])
    hoist = context.ontology.index[context.ontology.resolve("hoist")]
    before, after = (
        find(context.graph, query).nominations[0, hoist] for find in (retrieve, retrieve_for_new)
    )
    assert after >= before + 3


def test_a_removal_keeps_the_ancestors_of_the_rest_and_asks_for_the_nearest_ones():
    onto = inme.load(tools())
    task = Task.of(onto)
    whole, inner = whole_graph(task), 0
    above = Hierarchy.of(onto).ancestors.toarray() > 0
    for masking, children in islice(removals(task, whole, 0.1), 15):
        graph, seen = masking.graph, masking.graph.visible
        assert not seen[masking.origins].any()
        assert np.array_equal(graph.ancestors.toarray() > 0, above & np.outer(seen, seen))
        for row, child in entries(children):
            assert above[child, masking.origins[row]]
            assert np.array_equal(graph.parents[[child]].indices, masking.answers[[row]].indices)
            inner += 1
    assert inner


def test_insert_finds_the_children_and_leaves_a_leaf_alone():
    curator = inme.Curator(tools())
    table = curator.place([BAND_SAW, "rusty hammer"], 30, insert=True)
    band, rusty = (table[table.label == label] for label in ("band saw", "rusty hammer"))
    assert set(positions(band)[:2]) == {("saw", "long band saw"), ("saw", "wide band saw")}
    assert "for the child 'long band saw', its label ends in 'band saw'" in "".join(band.evidence[:2])
    assert "non-band saw" not in set(band.child_label)
    assert positions(rusty)[0] == ("hammer", "")
    assert band["rank"].tolist() == list(range(1, len(band) + 1)) and band.confidence.is_monotonic_decreasing
    reasoner = inme.reason(curator.ontology)
    assert all(reasoner.entails(row.child_id, row.parent_id) for row in table.itertuples() if row.child_id)
    assert not curator.place(BAND_SAW).child_id.any()
    assert "small saw" not in set(curator.place("small saws", 30, insert=True).child_label)
    assert not curator.place({"id": IDS["saw"], "label": "saw"}, insert=True).child_id.any()


def test_a_term_under_a_new_parent_gets_children_too():
    batch = [{"label": "looped saw"}, BAND_SAW | {"definition": "A looped saw that is fast."}]
    table = inme.place(tools(), batch, 30, insert=True)
    assert ("looped saw", "long band saw") in positions(table[table.label == "band saw"])


def test_insert_works_where_no_class_has_grandchildren():
    flat = inme.Ontology.of(subsumptions=[(f"urn:x:Pen{letter}", "urn:x:Thing") for letter in "ABCDEFGHIJKL"])
    assert ("Thing", "") in positions(inme.place(flat, "blue thing", insert=True))


def test_a_no_rejects_a_position_or_a_whole_parent():
    curator = inme.Curator(tools())
    table = curator.place(BAND_SAW, 8, insert=True)
    long, wide, leaf = (("saw", child) for child in ("long band saw", "wide band saw", ""))

    def left(decisions):
        return {long, wide, leaf} & set(
            positions(curator.place(BAND_SAW, 8, insert=True, decisions=decisions))
        )

    def saying_no(position):
        return table.assign(accept=["no" if one == position else "" for one in positions(table)])

    assert left(saying_no(long)) == {wide, leaf}
    assert left(saying_no(leaf)) == {long, wide}
    assert left(curator.place(BAND_SAW, 1).assign(accept="no")) == set()
    assert curator.place(BAND_SAW, 1, decisions=saying_no(long)).parent_label[0] == "saw"


def test_every_export_writes_both_edges_of_a_position(caplog):
    Path("terms.txt").write_text("band saw\n")
    arguments = ["place", tools(), "terms.txt", "--insert", "--top", "2", "-o", "review.tsv"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    table = pd.read_csv("review.tsv", sep="\t").assign(accept="yes")
    saw, long, wide = (IDS[label] for label in ("saw", "long band saw", "wide band saw"))
    edges = {("T:100", saw), (long, "T:100"), (wide, "T:100")}
    iris = {tuple(iri_named(name, toy()) for name in edge) for edge in edges}

    graph = rdflib.Graph().parse(data=inme.export(table, "turtle", ids="T:100"), format="turtle")
    assert {(str(low), str(high)) for low, high in graph.subject_objects(rdflib.RDFS.subClassOf)} == iris
    assert "become redundant" in caplog.text and "'long band saw' under 'saw'" in caplog.text
    graph.add((*map(rdflib.URIRef, [iri_named(long, toy()), rdflib.RDFS.subClassOf, iri_named(saw, toy())]),))
    graph.update(inme.export(table, "sparql", ids="T:100", remove_redundant=True))
    assert {(str(low), str(high)) for low, high in graph.subject_objects(rdflib.RDFS.subClassOf)} == iris

    template = inme.export(table, "robot", ids="T:100").splitlines()[2:]
    assert {tuple(line.split("\t")[:2]) for line in template} == iris
    commands = inme.export(table, "kgcl", ids="T:100", remove_redundant=True).splitlines()
    assert {line for line in commands if " edge " in line} == {
        *(f"create edge {low} rdfs:subClassOf {high}" for low, high in edges),
        *(f"delete edge {low} rdfs:subClassOf {saw}" for low in (long, wide)),
    }
    unchecked = inme.export(table.drop(columns="ontology"), "kgcl", ids="T:100")
    assert f"create edge {long} rdfs:subClassOf T:100" in unchecked


def test_a_table_gains_both_edges_of_a_position():
    rows = [(number, label, IDS.get(PARENTS.get(label), "")) for label, number in IDS.items()]
    pd.DataFrame(rows, columns=["id", "label", "parent"]).to_csv("tools.csv", index=False)
    table = inme.place("tools.csv", BAND_SAW, 1, insert=True).assign(accept="yes")
    before, child = set(inme.load("tools.csv").subsumptions), table.child_label[0]
    with Path("tools.csv").open("a") as file:
        file.write(inme.export(table).partition("\n")[2])
    after = inme.load("tools.csv")
    added = {tuple(map(after.label, edge)) for edge in set(after.subsumptions) - before}
    assert added == {("band saw", "saw"), (child, "band saw")}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"child_id": "toy:citrus_fruit"}, "below itself"),
        ({"child_id": "toy:fruit"}, "equivalent"),
        ({"child_id": "toy:lemon_juice"}, "unsatisfiable"),
        ({"child_id": "toy:kiwi"}, "no live term 'toy:kiwi'"),
        ({"child_id": "toy:GardenLemon_1"}, "is an individual"),
        ({"child_id": "toy:lemon", "relation": "made from"}, "Empty child_id"),
    ],
)
def test_a_wrong_child_stops_the_export(cells, message):
    row = {"id": "F:1", "label": "sour fruit", "parent_id": "toy:citrus_fruit", "accept": "yes"} | cells
    with pytest.raises(inme.InmeError, match=message):
        inme.export(pd.DataFrame([row]), "turtle", onto="toy")


def test_trees_place_the_leaves_of_edam_better_than_the_prior(monkeypatch, tmp_path):
    monkeypatch.setattr(training, "MOST_MASKINGS", 2)
    monkeypatch.setattr(booster.boost, "__defaults__", (30,))  # trees
    edam = inme.load("edam")
    parents = {parent for _, parent in edam.subsumptions}
    leaves = sorted({child for child, _ in edam.subsumptions} - parents - set(edam.deprecated))
    held = set(np.random.default_rng(0).choice(leaves, 200, replace=False).tolist())
    seed = inme.Ontology.of(
        subsumptions=[edge for edge in edam.subsumptions if edge[0] not in held],
        annotations=[row for row in edam.annotations if row[0] not in held],
    )
    terms = [term_of(edam, iri) for iri in sorted(held)]
    terms = [
        {"id": iri, "label": term.label, "definition": term.definition}
        for iri, term in zip(sorted(held), terms, strict=True)
    ]

    def first_right():
        table = inme.place(seed, terms, 1, separately=True)
        return len(set(zip(table.id, table.parent_id, strict=True)) & set(edam.subsumptions)) / len(terms)

    with_trees = first_right()
    monkeypatch.setenv("INME_CACHE", str(tmp_path))
    monkeypatch.setattr(booster, "FEWEST_CHILDREN", 10**6)
    assert with_trees > first_right() + 0.1
