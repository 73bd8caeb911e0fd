import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inme
from inme.core.tables import safe_text, write_table
from inme.ontology.axioms import Edge
from inme.ontology.terms import Term
from inme.ontology.vocabulary import OBO, SUBCLASS_OF, TYPE
from inme.reading.table_additions import table_of
from inme.reading.table_parents import iri_of

SHAPES = {
    "plain ids": "Birds, 2nd edition\nCode;Name;Colour;Parent\nB1;bird;;\nB2;owl;;B1\n"
    "B3;barn owl;white;B2\nB4;hunter;;",
    "curies": "id,label,parent\nZ:1,bird,\nZ:2,owl,Z:1\nZ:3,barn owl,Z:2\nZ:4,hunter,\n\nSource: a zoo,,\n",
    "names": "name,parent\nbird,\nowl,bird\nbarn owl,owl\nhunter,\n",
    "edges": "parent\tchild\nbird\towl\nowl\tbarn owl\n\thunter\n",
    "triples": "subject,predicate,object\nowl,rdfs:subClassOf,bird\nbarn owl,is_a,owl\nhunter,eats,mouse\n",
    "labelled edges": "child id,child name,parent id,parent name\n2,owl,1,bird\n3,barn owl,2,owl\n"
    "4,hunter,,\n",
    "levels": "Tier 1,Tier 2,Tier 3\nbird,owl,barn owl\nhunter,,\n",
    "outline": "id,L1,L2,L3\n1,bird\n2,,owl\n3,,,barn owl\n4,hunter\n",
    "categories": "name,category,subcategory\nhunter,,\nbarn owl,bird,owl\n",
    "one category": "name,category\nhunter,\nbarn owl,bird > owl\n",
    "path column": "id,path\n1,bird\n2,bird/owl\n3,bird/owl/barn owl\n4,hunter\n",
    "paths": "bird > owl\nbird > owl > barn owl\nhunter",
    "numbered paths": "# birds\n1 - bird\n2 - bird > owl\n3 - bird > owl > barn owl\n4 - hunter\n",
    "paths after commas": "1,bird\n2,bird > owl\n3,bird > owl > barn owl\n4,hunter\n",
    "tabbed paths": "1\tbird\n2\tbird > owl\n3\tbird > owl > barn owl\n4\thunter\n",
}


def labelled(onto):
    return {(onto.label(child), onto.label(parent)) for child, parent in onto.subsumptions}


@pytest.mark.parametrize("start", [0, 1], ids=["with headings", "without"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_appended_rows_give_exactly_the_changes(write, shape, start):
    onto = inme.load(write(SHAPES[shape], "birds.csv"))
    assert labelled(onto) == {("owl", "bird"), ("barn owl", "owl")}
    iri = {onto.label(term): term for term in onto.classes} | {"-1, a chick": "N8", 'an "egg"': "N9"}
    added = {("owl", "hunter"), ("-1, a chick", "barn owl"), ('an "egg"', "-1, a chick")}
    table = table_of(onto)
    rows = table.rows_adding(
        [Edge(iri[child], SUBCLASS_OF, iri[parent]) for child, parent in sorted(added)],
        {"N8": Term("-1, a chick"), "N9": Term('an "egg"'), "N7": Term("not accepted")},
    )
    after = inme.load(write(SHAPES[shape] + "\n" + safe_text(rows[start:], table.separator), "after.csv"))
    assert labelled(after) == labelled(onto) | added
    assert set(onto.classes) < set(after.classes) and len(after.classes) == len(onto.classes) + 2
    assert ("N8" in after.classes) == table.has_ids


@settings(max_examples=25)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda pair: pair[0] > pair[1])))
def test_any_hierarchy_can_be_built_in_level_columns(tmp_path_factory, pairs):
    path = tmp_path_factory.mktemp("levels") / "levels.csv"
    path.write_text("level 1,level 2\n" + "".join(f"n{number},\n" for number in range(6)))
    edges = [Edge(f"n{child}", SUBCLASS_OF, f"n{parent}") for child, parent in sorted(pairs)]
    for part in (edges[::2], edges[1::2]):
        rows = table_of(inme.load(path)).rows_adding(part, {})
        path.write_text(path.read_text() + safe_text(rows[1:], ","))
    assert set(inme.load(path).edges) == set(edges)


def test_a_new_term_fills_the_columns_that_the_table_has(tmp_path, caplog):
    headings = ["Xrefs", "ID", "Description", "Label", "Parent 1", "Parent 2", "Alt labels"]
    write_table([headings, ["", "Z:1", "", "bird", "", "", ""]], path := tmp_path / "birds.xlsx")
    owl = Term("owl", "It hoots.", ("hooter", "strix"), sources=("PMID:1",), contributors=("Ann",))
    rows = table_of(inme.load(path)).rows_adding(
        [Edge(OBO + "Z_2", SUBCLASS_OF, OBO + "Z_1")], {OBO + "Z_2": owl}
    )
    assert rows == [headings, ["PMID:1", "Z:2", "It hoots.", "owl", "Z:1", "", "hooter|strix"]]
    assert "no column headed contributors" in caplog.text


def test_a_new_term_needs_an_id_only_where_terms_have_one(write):
    assert not table_of(inme.load(write("child,parent\nowl,bird\ngull,bird\nB52,bird\n"))).has_ids
    codes = table_of(inme.load(write("child,parent\nB2,B1\n")))
    with pytest.raises(inme.InmeError, match="Add the heading label"):
        codes.rows_adding([Edge("B3", SUBCLASS_OF, "B1")], {"B3": Term("gull")})


def test_ids_are_spelled_as_in_the_table(write):
    ids = ["7", "MY:c1", "GO:1", OBO + "GO_2", "https://example.org/a"]
    table = table_of(inme.load(write("id,parent\n" + "".join(f"{id},\n" for id in ids), "ids.csv")))
    assert [table.id_of(iri_of(id)) for id in ids] == ids
    assert table_of(inme.load("toy")) is None


@pytest.mark.parametrize(
    ("edge", "terms", "fault"),
    [
        (Edge("a", TYPE, "b"), {}, "only parents of classes"),
        (Edge("N1", SUBCLASS_OF, "b"), {"N1": Term("a")}, "name or ID of an old one"),
        (Edge("a/Other", SUBCLASS_OF, "c"), {}, "Add a column id"),
        (Edge("c", SUBCLASS_OF, "d"), {}, "cycle"),
    ],
)
def test_a_change_that_the_table_cannot_hold_is_refused(write, edge, terms, fault):
    table = table_of(inme.load(write("a > Other\nb > Other\nc > d", "paths.txt")))
    with pytest.raises(inme.InmeError, match=fault):
        table.rows_adding([edge], terms)
