"""Duplicates within an ontology, and mappings between two."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

import inme
from inme import InmeError, Ontology
from inme.commands.main import main
from inme.ontology.toy import TOY, toy, toy_iri
from inme.ontology.vocabulary import DEFINITION, EXACT_SYNONYM, LABEL, OBO_IN_OWL, SKOS
from inme.proposals.context import Context
from inme.proposals.merges import likely_duplicates

A, B = "http://example.org/a#", "http://example.org/b#"


def made(space, labels, parents=(), synonyms=(), **fields):
    """An ontology whose terms are given by their labels, and get IDs that say nothing."""
    ids = {label: f"{space}{number}" for number, label in enumerate(labels)}
    texts = [(iri, LABEL, label) for label, iri in ids.items()]
    texts += [(ids[label], EXACT_SYNONYM, text) for label, text in synonyms]
    edges = [(ids[child], ids[parent]) for child, parent in parents]
    return Ontology.of(classes=ids.values(), subsumptions=edges, annotations=texts).adding(**fields)


def pairs(source, target, **options):
    table = inme.align(source, target, **options).mappings
    return dict(zip(table.subject_label, table.object_label, strict=True))


def merges(ontology, least=0.3):
    found = likely_duplicates(Context(ontology), np.arange(len(ontology.entities)), least)
    return [{ontology.label(iri) for iri in one.edge[::2]} for one in found]


ORGANS = {"kidney": "renal", "liver": "hepatic", "lung": "pulmonary", "heart": "cardiac", "eye": "ocular"}
ORGANS |= {"stomach": "gastric", "skin": "cutaneous", "brain": "cerebral"}
PARTS = [
    "artery",
    "vein",
    "nerve",
    "wall",
    "duct",
    "surface",
    "lobe",
    "gland",
    "plexus",
    "cavity",
    "membrane",
    "stroma",
]


def body(space, word=str, synonyms=()):
    parts = [(f"{word(organ)} {part}", part) for organ, part in product(ORGANS, PARTS)]
    return made(space, [*PARTS, *dict(parts)], parts, synonyms)


SYNONYMS = [(f"{organ} {part}", f"{ORGANS[organ]} {part}") for organ, part in product(ORGANS, PARTS[:9])]


def test_synonyms_teach_which_words_mean_the_same():
    target = body(B, ORGANS.get)
    expected = {f"{organ} {part}": f"{ORGANS[organ]} {part}" for organ, part in product(ORGANS, PARTS)}
    assert pairs(body(A, synonyms=SYNONYMS), target) == expected | {part: part for part in PARTS}
    assert "kidney stroma" not in pairs(body(A), target)


def test_a_duplicate_in_other_words_is_found_and_siblings_are_not():
    ontology = body(A, synonyms=SYNONYMS)
    twin = ontology.adding(
        [(A + "x", ontology.resolve("stroma"))], annotations=[(A + "x", LABEL, "renal stroma")]
    )
    assert merges(twin) == [{"kidney stroma", "renal stroma"}]


def test_other_numbers_signs_and_negations_are_no_duplicates():
    labels = ["diabetes type 1", "diabetes type 2", "CD4+ cell", "CD4- cell", "ripe pear", "unripe pear"]
    shared = [(label, "sugar disease") for label in labels[:2]]
    assert merges(made(A, [*labels, "type II diabetes"], synonyms=shared), least=0.01) == [
        {"diabetes type 2", "type II diabetes"}
    ]


def test_disjoint_or_equivalent_classes_are_not_offered_for_merging():
    twin = toy().adding([(TOY + "x", toy_iri("food"))], annotations=[(TOY + "x", LABEL, "Orange")])
    assert merges(twin) == [{"orange", "Orange"}]
    assert merges(twin.adding([(TOY + "x", toy_iri("drink"))])) == []
    assert merges(twin.adding(equivalences=[(toy_iri("orange"), TOY + "x")])) == []


def test_a_homonym_goes_by_its_surroundings():
    source = made(A, ["tool", "mouse"], [("mouse", "tool")])
    for right, wrong in [("x", "y"), ("y", "x")]:
        target = made(B, ["tool", "animal"]).adding(
            [(B + right, B + "0"), (B + wrong, B + "1")],
            annotations=[(B + end, LABEL, "mouse") for end in "xy"],
        )
        assert (A + "1", B + right) in inme.align(source, target).exact


def test_mappings_that_cross_the_hierarchies_or_their_disjointness_are_dropped():
    source = made(A, ["juice", "beverage"], [("juice", "beverage")])
    labels, synonyms = ["juice", "drink"], [("drink", "beverage")]
    assert len(pairs(source, made(B, labels, [("juice", "drink")], synonyms))) == 2
    assert pairs(source, made(B, labels, [("drink", "juice")], synonyms)) == {"juice": "juice"}
    apart = made(B, labels, [], synonyms, disjointness=[(B + "0", B + "1")])
    assert pairs(source, apart) == pairs(apart, source) == {"juice": "juice"}


def test_stated_mappings_are_respected_from_either_file():
    stated = [(A + "0", SKOS + "exactMatch", B + "1"), (A + "2", SKOS + "relatedMatch", B + "2")]
    labels = ["plum", "prune", "jam"]
    backward = [row[::-1] for row in stated]
    for source, target in [(stated, []), ([], backward)]:
        assert pairs(made(A, labels, mappings=source), made(B, labels, mappings=target)) == {"plum": "prune"}


def test_definitions_and_third_vocabularies_match_but_broad_synonyms_and_row_numbers_do_not():
    def side(space, labels):
        texts = [(space + "0", DEFINITION, "A fruit that is dried in the sun.")]
        texts += [(space + "2", OBO_IN_OWL + "hasBroadSynonym", "spread")]
        return made(
            space, labels, annotations=texts, mappings=[(space + "1", SKOS + "exactMatch", "urn:c:1")]
        )

    found = pairs(side(A, ["raisin", "maize", "jam"]), side(B, ["sultana", "corn", "butter"]))
    assert found == {"raisin": "sultana", "maize": "corn"}
    assert pairs(made("", ["pear", "plum", "fig"]), made("", ["plum", "pear", "nut"])) == {
        "pear": "pear",
        "plum": "plum",
    }


def thesaurus(path, space, concepts):
    lines = [
        f"<{space}{at}> a <{SKOS}Concept>; <{SKOS}prefLabel> {text} ." for at, text in enumerate(concepts)
    ]
    Path(path).write_text("\n".join(lines))
    return path


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [
        thesaurus("a.ttl", A, ['"jug"@en, "Krug"@de', '"axe"@en, "Beil"@de', '"gift"@en, "Gabe"@de']),
        thesaurus("b.ttl", B, ['"pitcher"@en, "Krug"@de', '"Axes"@en, "Axt"@de', '"poison"@en, "Gift"@de']),
    ]


def test_thesauri_match_in_each_shared_language_and_not_across_them(files):
    assert pairs(*files) == {"jug": "pitcher", "axe": "Axes"}
    assert pairs(*files, language="en") == {"axe": "Axes"}


def run(*arguments, code=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == code, result.output
    return result.output


def read_sssom(text):
    header = yaml.safe_load("\n".join(line[1:] for line in text.splitlines() if line.startswith("#")))
    rows = [line.split("\t") for line in text.splitlines() if not line.startswith("#")]
    table = pd.DataFrame(rows[1:], columns=rows[0])
    for column in ("subject_id", "predicate_id", "object_id", "mapping_justification"):
        table[column] = [
            header["curie_map"][one.partition(":")[0]] + one.partition(":")[2] for one in table[column]
        ]
    assert header["license"] and header["mapping_set_id"]
    return table


def test_sssom_declares_its_prefixes_and_never_replaces_other_work(files):
    output = Path("m.sssom.tsv")
    for _ in range(2):
        run("align", *files, "-o", output.name)
    table = read_sssom(output.read_text())
    assert set(zip(table.subject_id, table.object_id, strict=True)) == {
        (A + "0", B + "0"),
        (A + "1", B + "1"),
    }
    assert set(table.predicate_id) == {SKOS + "exactMatch"}
    assert "is an input" in run("align", *files, "-o", output.name, "--reference", output.name, code=1)
    output.write_text(output.read_text().replace("0.98", "1.0"))
    assert "--force" in run("align", *files, "-o", output.name, code=1)


def test_a_reference_scores_the_result_and_does_not_change_it(files):
    cells = "".join(
        f'<map><Cell><entity1 r:resource="{B}{one}"/><entity2 r:resource="{A}{other}"/>'
        f"<relation>{relation}</relation></Cell></map>"
        for one, other, relation in [(0, 0, "="), (2, 2, "="), (1, 2, "="), (1, 1, "&lt;")]
    )
    spaces = 'xmlns="urn:alignment" xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    Path("reference.rdf").write_text(f"<r:RDF {spaces}><Alignment>{cells}</Alignment></r:RDF>")
    run("align", *files, "-o", "plain.tsv")
    said = run("align", *files, "-o", "scored.tsv", "--reference", "reference.rdf")
    assert "Precision 0.500, recall 0.333, F1 0.400" in said
    assert Path("plain.tsv").read_text() == Path("scored.tsv").read_text()
    Path("notes.tsv").write_text("from\tto\n")
    assert "no list of mappings" in run("align", *files, "--reference", "notes.tsv", code=1)


def test_plain_ids_come_back_from_sssom(tmp_path):
    alignment = inme.align(Ontology.of(classes=["Lemon juice", "Apples"]), "toy")
    alignment.save(tmp_path / "m.tsv")
    assert alignment.score(tmp_path / "m.tsv") == (1, 1, 1, 2, 2)


def test_a_review_is_exported_as_sssom_and_its_rejections_stay_away(files):
    run("align", *files, "-o", "review.csv")
    run("align", *files, "-o", "review.csv")
    sheet = pd.read_csv("review.csv")
    sheet.assign(accept=np.where(sheet.label == "jug", "yes", "no")).to_csv("review.csv", index=False)
    [row] = read_sssom(inme.export("review.csv")).itertuples()
    assert (row.subject_id, row.object_label) == (A + "0", "pitcher")
    assert row.mapping_justification.endswith("ManualMappingCuration")
    assert pairs(*files, decisions="review.csv") == {"jug": "pitcher"}
    with pytest.raises(InmeError, match="SSSOM"):
        inme.export("review.csv", "robot")
    with pytest.raises(InmeError, match="no live term"):
        inme.export(sheet.assign(accept="yes", parent_id=B + "9"))


def test_a_term_without_an_equal_gets_a_parent_that_fits_its_own():
    shop = made(A, ["drink", "pink lemon", "cola"], [("pink lemon", "drink")])
    shop = shop.adding(mappings=[(A + "2", SKOS + "broadMatch", toy_iri("drink"))])
    assert pairs(shop, "toy", min_confidence=0.9) == {"drink": "drink"}
    table = inme.align(shop, "toy", min_confidence=0.9, broad=True).mappings.set_index("subject_label")
    assert list(table.predicate_id) == ["skos:exactMatch", "skos:broadMatch", "skos:broadMatch"]
    assert table.object_label["cola"] == "drink"
    assert table.object_label["pink lemon"] not in ("lemon", "citrus fruit", "fruit")


def test_check_lists_merges_that_export_and_decisions_understand():
    twin = toy().adding([(TOY + "x", toy_iri("fruit"))], annotations=[(TOY + "x", LABEL, "Apples")])
    rows = inme.check(twin).query("action == 'merge'")
    assert rows[["label", "parent_label"]].to_numpy().tolist() == [["Apples", "apple"]]
    assert inme.export(rows.assign(accept="yes"), "kgcl") == "obsolete toy:x with replacement toy:apple\n"
    assert "merge" not in set(inme.check(twin, decisions=rows.assign(accept="no")).action)


def test_place_marks_a_term_that_exists_under_a_close_name():
    table = inme.place("toy", ["lémon juice", "lime juice"], top=1)
    assert ["already exists, perhaps" in text for text in table.evidence] == [True, False]
    assert not table.duplicate_of.any()


def test_three_equal_terms_are_merged_into_one_so_that_both_rows_can_be_exported():
    definitions = [(f"{A}{number}", DEFINITION, "very " * number + "sweet") for number in range(3)]
    triplets = made(A, ["pear", "Pear", "PEAR"], annotations=definitions)
    found = likely_duplicates(Context(triplets), np.arange(3), 0.5, only_equal=True)
    assert {one.edge[::2] for one in found} == {(f"{A}0", f"{A}2"), (f"{A}1", f"{A}2")}


def test_a_rejected_merge_leaves_room_for_another():
    definitions = [(f"{A}{number}", DEFINITION, "very " * number + "sweet") for number in range(3)]
    context = Context(made(A, ["pear", "Pear", "PEAR"], annotations=definitions))

    def screen(merges):
        return [one for one in merges if one.edge.object != f"{A}2"]

    found = likely_duplicates(context, np.arange(3), 0.5, True, screen)
    assert [one.edge[::2] for one in found] == [(f"{A}0", f"{A}1")]
