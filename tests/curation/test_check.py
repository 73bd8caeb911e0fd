"""`inme check`: planted errors, broken logic, revisions, and the comment for a pull request."""

import html
import re
from itertools import product
from pathlib import Path

import mistune
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.boosted import booster, training
from inme.commands.main import main
from inme.curation import comment
from inme.ontology.axioms import Combination
from inme.ontology.toy import toy, toy_iri
from inme.ontology.vocabulary import LABEL
from inme.proposals import detector
from inme.proposals.comparison import Comparison, word_surprises
from inme.proposals.error_share import Mixture
from inme.proposals.masking import hideable_edges
from inme.proposals.predictor import Predictor

KINDS = ["saw", "drill", "hammer", "chisel", "clamp", "wrench"]
POWERS = ["hand", "electric", "pneumatic"]
SIZES = ["small", "large", "heavy", "folding"]
PARENTS = {
    "tool": "",
    **dict.fromkeys([*KINDS, "handle"], "tool"),
    **{f"{kind} handle": "handle" for kind in KINDS},
    **{f"{power} {kind}": kind for power, kind in product(POWERS, KINDS)},
    **{f"{size} {power} {kind}": f"{power} {kind}" for size, power, kind in product(SIZES, POWERS, KINDS)},
}
MOVED = {"small hand saw": "electric saw", "heavy electric drill": "pneumatic drill"}
CYCLE = {"tool": "hand saw"}


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path_factory, tmp_path):
    """The tests share their models, and these are small."""
    monkeypatch.setenv("INME_CACHE", str(tmp_path_factory.getbasetemp() / "check"))
    monkeypatch.setattr(booster, "FEWEST_CHILDREN", 1000)
    monkeypatch.setattr(training, "MOST_MASKINGS", 1)
    monkeypatch.setattr(detector, "FOLDS", 4)
    monkeypatch.chdir(tmp_path)


def tools(name="tools.csv", **changes):
    pd.DataFrame((PARENTS | changes).items(), columns=["label", "parent"]).to_csv(name, index=False)
    return name


def rows(table, *columns):
    return list(table[list(columns or ("label", "parent_label"))].itertuples(index=False, name=None))


def run(*arguments):
    return CliRunner().invoke(main, ["check", *arguments])


def test_moved_terms_are_listed_with_their_old_parents():
    table = inme.check(tools(**MOVED))
    assert set(rows(table, "action", "label", "parent_label", "better_parent_label")) == {
        ("remove", label, wrong, PARENTS[label]) for label, wrong in MOVED.items()
    }
    assert table.evidence.str.contains("says 'hand' where the parent says 'electric'").any()


def test_a_move_in_a_table_without_ids_is_exported():
    from kgcl_schema.grammar.parser import parse_statement

    commands = inme.export(inme.check(tools(**MOVED), under="drill").assign(accept="yes"), "kgcl")
    removal, addition = map(parse_statement, commands.splitlines())
    assert (removal.type, removal.object) == ("RemoveUnder", MOVED[removal.subject])
    assert (addition.type, addition.object) == ("PlaceUnder", "electric drill")


def test_a_clean_ontology_gets_no_rows():
    curator = inme.Curator(tools())
    assert curator.check().empty and all(map(all, detector.judge_all(curator.context)[0].boosters.values()))


def test_scope_and_decisions():
    curator = inme.Curator(tools(**MOVED))
    saw, drill = MOVED.items()
    assert rows(curator.check(under="drill")) == [drill]
    assert rows(curator.check(terms="hand saw")) == [("hand saw", "saw")]
    assert rows(curator.check(decisions=curator.check(under="drill").assign(accept="no"))) == [saw]
    everything = curator.check(min_confidence=0).query("action == 'remove'")
    assert len(everything) == len(PARENTS) - 1 and everything.confidence.is_monotonic_decreasing


def test_all_six_kinds_are_planted_and_none_is_true():
    context = inme.Curator(tools()).context
    compared = Comparison.joined(detector.compare_in_folds(context, hideable_edges(context.graph), planted=1))
    assert set(compared.kinds) == {"", "uncle", "sibling", "reversed", "part", "copy", "word"}
    holds = context.graph.ancestors[compared.features.rows, compared.features.candidates] > 0
    assert np.array_equal(holds, compared.kinds == "")
    assert not compared.features["edge/hierarchy/is ancestor"].any()


def test_a_word_that_children_repeat_is_missed_most():
    graph = inme.Curator(tools()).context.graph
    surprises, column = word_surprises(graph), graph.index.words.columns
    assert surprises[column["saw"]] == pytest.approx(-np.log(0.3 / 16))  # all 15 children say it
    assert surprises[column["tool"]] == pytest.approx(-np.log(7.3 / 8))  # none of 7 does


def test_look_alikes_alone_keep_the_confidence_low():
    random = np.random.default_rng(0)
    planted, lots = random.normal(4, 3, 5000), random.random(20_000)
    clean, dirty = (
        Mixture.fit(planted, random.normal(np.where(lots < share, 4, -4), 3), 0.006)(np.array(20.0))
        for share in (0.005, 0.03)
    )
    assert clean == pytest.approx(0.25, abs=0.01) and dirty == pytest.approx(0.8, abs=0.05)


def test_unsatisfiable_classes_share_a_row_with_their_axioms():
    curator = inme.Curator(toy().adding([(toy_iri("citrus fruit"), toy_iri("fruit juice"))]))
    table = curator.check()
    assert rows(table[table.confidence == 1]) == rows(table)[:1] == [("citrus fruit", "fruit juice")]
    assert all(part in table.evidence[0] for part in ("unsatisfiable", "more)", "DisjointWith"))
    assert "DELETE" in inme.export(table.head(1).assign(accept="yes"), to="sparql")
    again = curator.check(decisions=table.assign(accept="no"))
    assert again.confidence[0] == 1 and rows(again)[0] != rows(table)[0]


def test_a_fault_without_an_edge_is_listed_too():
    both = Combination("and", (toy_iri("fruit"), toy_iri("drink")))
    table = inme.check(toy().adding(classes=[toy_iri("slush")], equivalences=[(toy_iri("slush"), both)]))
    assert rows(table)[0] == ("slush", "Nothing") and "EquivalentTo" in table.evidence[0]


def test_the_logic_of_a_tiny_ontology_is_checked():
    Path("tiny.csv").write_text("label,parent\nsaw,tool\ntool,hand saw\nhand saw,saw\n")
    result = run("tiny.csv")
    assert result.exit_code == 3 and result.stdout.count("lie on a cycle") == 1
    assert "Only the logic is checked" in result.stderr


def test_since_reuses_the_models_and_looks_only_at_changes(monkeypatch):
    inme.check(old := tools("old.csv", **MOVED))
    for model in (Predictor, detector.Detector):
        monkeypatch.setattr(model, "fit", None)
    edits = {"large hand clamp": "electric clamp", "tiny hand saw": "hand saw", "tiny electric saw": ""}
    curator = inme.Curator(tools(**MOVED, **edits))
    table = curator.check(since=old).query("action == 'remove'")
    assert rows(table, "label", "better_parent_label") == [("large hand clamp", "hand clamp")]
    missing = curator.check(0, since=old).query("action == 'add'")
    assert set(missing.label) <= set(edits) and rows(missing)[0] == ("tiny electric saw", "electric saw")
    assert ("large hand clamp", "hand clamp") not in rows(missing)
    assert inme.check(old, since=old, min_confidence=0).empty


def test_since_judges_the_edges_of_a_renamed_term():
    renamed = toy().adding(annotations=[(toy_iri("apple"), LABEL, "a sour juice")])
    table = inme.check(renamed, since=toy(), min_confidence=0)
    assert rows(table[table.action == "remove"]) == [("a sour juice", "fruit")]


def test_exit_status():
    old, new = tools("old.csv"), tools("new.csv", **MOVED)
    assert run(new, "--since", old).exit_code == 0
    assert run(new, "--since", old, "--fail-above", "1").exit_code == 0
    failed = run(new, "--since", old, "--fail-above", "0.3", "--min-confidence", "1")
    assert failed.exit_code == 3 and "small hand saw" in failed.stdout
    broken = run(tools(**CYCLE), "--since", old, "-o", "comment.md")
    assert broken.exit_code == 3 and "lie on a cycle" in Path("comment.md").read_text()


def test_the_earlier_file_and_other_work_are_never_replaced():
    old, new = tools("old.csv"), tools()
    Path("notes.md").write_text("mine")
    assert "is an input" in run(new, "--since", old, "-o", old, "--force").stderr
    assert "exists" in run(new, "-o", "notes.md").stderr
    assert [run(new, "-o", "comment.md").exit_code for _ in range(2)] == [0, 0]


def sheet(text, count=1):
    columns = ["id", "label", "relation_label", "parent_id", "parent_label", "evidence"]
    row = dict.fromkeys([*columns, "better_parent_id", "better_parent_label"], text)
    return pd.DataFrame([row | {"action": "remove", "confidence": 0.5}] * count)


@given(
    st.lists(st.sampled_from([*"`\\|*_ \n\r", "@a", "<b>", "![a](b)", "# ", "&lt;"]), min_size=1).map("".join)
)
def test_labels_stay_text_in_a_comment(text):
    plain, odd = (
        re.split("<code>(.*?)</code>", mistune.html(comment.comment(sheet(label)))) for label in ("a", text)
    )
    assert odd[::2] == plain[::2]
    assert {html.unescape(span).strip() for span in odd[1::2]} == {" ".join(text.split())}


def test_a_long_comment_is_cut():
    text = comment.comment(sheet("a long label", 1000))
    assert len(text) < 65_536 and "more rows do not fit" in text
