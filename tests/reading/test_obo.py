import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.ontology.axioms import Restriction
from inme.ontology.hierarchy import told_pairs
from inme.ontology.value import Source
from inme.ontology.vocabulary import NAMESPACE, OBO, OBO_IN_OWL, OWL, TYPE
from inme.reading.mapping import ontology_of
from inme.reading.obo import read_obo

A, B, C = (f"{OBO}X_{number}" for number in (1, 2, 3))


def term(*lines, header=""):
    return ontology_of(read_obo("\n".join([header, "[Term]", "id: X:1", *lines, ""])), "x", Source())


texts = st.text('ab é"\\!{}[]=:,\n\t', min_size=1).map(str.strip).filter(bool)
spaces = st.text(" \t", max_size=2)
endings = st.sampled_from(["", " ! a comment", ' {source="a ! b}", note="c"}', " {a=b} ! {c}", ' ! "x" [y]'])


def escaped(text, special):
    return re.sub(f"[{special}]", r"\\\g<0>", text).replace("\n", r"\n").replace("\t", r"\t")


@given(texts, spaces, endings)
def test_any_escaped_text_comes_back(text, space, ending):
    name, quotation = escaped(text, r"\\!{"), escaped(text, r'\\"')
    onto = term(
        f"{space}name{space}:{space}{name}{ending}{space}",
        f'def:{space}"{quotation}"{space}[PMID:1 "a ] b", http://a.b/c\\,d]{ending}',
        f'synonym: "{quotation}" {space}EXACT []{ending}',
        f"is_a:{space}X:2{ending}",
    )
    assert (onto.labels[A], onto.definitions[A], onto.synonyms[A]) == (text, text, [text])
    assert onto.subsumptions == ((A, B),)


@pytest.mark.parametrize(
    "name", ["2-{[amino]methyl}", "N-{4}-yl {x} acid", "Yahoo! drink", '5" nail', "a: b"]
)
def test_unescaped_names_stay_whole(name):
    assert term(f"name: {name}").labels[A] == name


def test_unescaped_quotation_marks_inside_a_definition():
    assert term('def: "The "sour" one." [X:y]').definitions[A] == 'The "sour" one.'


@pytest.mark.parametrize(
    ("line", "scope"),
    [
        ('synonym: "s" NARROW abbreviation []', "Narrow"),
        ('synonym: "s" []', "Related"),
        ('synonym: "s"', "Related"),
        ('broad_synonym: "s" []', "Broad"),
    ],
)
def test_synonym_scopes(line, scope):
    assert (A, f"{OBO_IN_OWL}has{scope}Synonym", "s") in term(line).annotations


@pytest.mark.parametrize(
    "line",
    [
        "xref: http://a b/c d",
        'xref: KEGG COMPOUND:C1 "unclosed',
        "xref:",
        "creation_date: last Tuesday",
        "namespace: two words",
        "property_value: odd",
        "property_value:",
        'property_value: a "unclosed',
        "unknown_tag: 1",
        "! a comment",
        "comment: C:\\",
        "[Annotation]",
    ],
)
def test_odd_lines_never_fail_or_swallow_the_next(line):
    assert term(line, *["[Term]", "id: X:1"] * line.startswith("["), "is_a: X:2").subsumptions == ((A, B),)


def test_a_line_can_be_continued():
    assert term("name: lemon \\", "juice").labels[A] == "lemon juice"


def test_duplicate_stanzas_merge():
    onto = term("intersection_of: X:2", "[Term]", "name: a", "id: X:1", "intersection_of: X:3", "is_a: X:2")
    assert (onto.classes, onto.labels, len(onto.equivalences)) == ((A, B, C), {A: "a"}, 1)


def test_a_lone_conjunct_is_a_parent_and_not_an_equivalent():
    assert list(told_pairs(term("intersection_of: X:2"))) == [(A, B)]


def test_qualifiers_that_change_the_meaning():
    onto = term('is_a: X:2 {gci_relation="R:1", gci_filler="X:3"}', 'relationship: R:1 X:3 {cardinality="2"}')
    assert onto.subsumptions == ()
    assert (A, Restriction(OBO + "R_1", "exactly", C, 2)) in onto.restrictions


def test_header():
    onto = term("is_a: ex:b", "is_a: My_db:c", header="idspace: ex http://example.org/\ndefault-namespace: n")
    assert "http://example.org/b" in onto.classes
    assert {"ex:b", "X:1"} < set(onto.ids)
    assert onto.resolve("My_db:c") == OBO + "My_db_c"
    assert (A, NAMESPACE, "n") in onto.annotations


def test_instances():
    onto = term("[Instance]", "id: X:2", "instance_of: X:1", 'property_value: mass "3" xsd:integer')
    assert (onto.classes, onto.memberships) == ((A,), ((B, A),))


@pytest.mark.parametrize("end", ["is_a: X:00", "is_a: X", "is_a:", 'def: "half a', "[Ter", "[Term]\n", "nam"])
def test_a_file_cut_inside_a_line(write, end):
    with pytest.raises(inme.InmeError, match="line 5"):
        inme.load(write(f"[Term]\nid: X:0001\n[Term]\nid: X:0002\n{end}"))


def test_a_file_cut_before_its_parents(write):
    stanzas = "".join(f"[Term]\nid: X:{n}\nis_a: X:{n + 100}\n" for n in range(20))
    with pytest.raises(inme.InmeError, match="truncated"):
        inme.load(write(stanzas + "name: hal"))


R, S = OBO + "R_1", OBO + "R_2"


def test_all_some_with_all_only():
    onto = term('relationship: R:1 X:2 {all_only="true", all_some="true"}')
    assert {restriction.quantifier for _, restriction in onto.restrictions} == {"some", "only"}


def test_relations_that_are_not_existential():
    lines = ["relationship: R:1 X:2", "relationship: R:2 X:3", "[Typedef]", "id: R:1", "is_class_level: true"]
    onto = term(*lines, "[Typedef]", "id: R:2", "is_metadata_tag: true")
    assert onto.restrictions == ((A, Restriction(R, "value", B)),)
    assert (A, S, C) in onto.annotations


def test_typedef():
    lines = [
        "is_transitive: true",
        "is_symmetric: false",
        "transitive_over: R:2",
        "equivalent_to_chain: R:2 R:2",
    ]
    onto = term("[Typedef]", "id: R:1", *lines, "is_cyclic: true")
    assert onto.property_axioms == ((R, TYPE, OWL + "TransitiveProperty"),)
    assert onto.chains == (((R, S), R), ((S, S), R))
    assert dict(onto.source.skipped) == {"converses of property chains": 1, "lines with the tag is_cyclic": 1}


def test_axioms_in_the_header():
    axioms = rf"Prefix(:=<{OBO}>)\n\nOntology(\nSubClassOf(ObjectSomeValuesFrom(:R_1 :X_2) :X_1)\n)"
    onto = term("xref: Y:1", header=f"owl-axioms: {axioms}\ntreat-xrefs-as-equivalent: Y")
    assert onto.restrictions == ((Restriction(R, "some", B), A),)
    assert onto.source.skipped == (("treat-xrefs macros", 1),)


def test_retired_terms():
    onto = term("alt_id: X:3", "[Term]", "id: X:2", "name: old", "is_obsolete: true", "replaced_by: X:1")
    assert onto.retired == ((B, "old", A), (C, "", A))


@pytest.mark.parametrize("line", ['def: "never closed []', "the rest of a comment", "as Smith says: no"])
def test_a_malformed_annotation_is_named_on_every_load(write, caplog, line):
    path = write(f"[Term]\nid: X:1\n{line}\nis_a: X:2\n")
    for _ in range(2):
        caplog.clear()
        onto = inme.load(path)
        assert (onto.subsumptions, onto.source.skipped) == (((A, B),), (("malformed lines", 1),))
        assert caplog.text.count("line 3") == 1


@pytest.mark.parametrize("line", ["is_a X:2", "intersection_of:", "[Term", "id: X:2"])
def test_a_malformed_line_that_would_change_the_logic_is_refused(line):
    with pytest.raises(inme.InmeError, match="line 4"):
        term(line)
