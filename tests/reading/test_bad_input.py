import gzip

import pytest
from click.testing import CliRunner

import inme
from inme.commands.main import main
from inme.tasks.benchmarks import split_of

OWL = "http://www.w3.org/2002/07/owl#"
SUB = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
DEEP = 20_000
BAD = {
    "empty": ("", "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "is empty"),
    "html": ("\n<!DOCTYPE html>\n<html><body>404", "HTML web page"),
    "lfs": ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", "Git LFS pointer"),
    "workbook": (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
    "binary": (bytes(range(256)), "is binary"),
    "cut gzip": (gzip.compress(b"[Term]\nid: X:1\n")[:-9], "truncated"),
    "cut turtle": ("<urn:a> <urn:b> 'c", "line 1: the file is truncated"),
    "prose": ("Access denied.\n", "not recognised"),
    "other xml": ('<?xml version="1.0"?><feed/>', "neither RDF nor OWL"),
    "other json": ('{"message": "Not Found"}', "no classes"),
    "odd graph": ('{"graphs": [{"nodes": [1]}]}', "shape"),
    "no classes": ("format-version: 1.2\n", "no classes"),
    "deep json": ('{"graphs": [' + "[" * DEEP * 10, "limit of 100"),
    "deep json-ld": ('{"urn:p": ' * DEEP + "1" + "}" * DEEP, "limit of 100"),
    "deep functional": (
        "Ontology(SubClassOf(:a " + "ObjectComplementOf(" * DEEP + ":b" + ")" * (DEEP + 2),
        "limit of 100",
    ),
    "deep manchester": ("Class: a SubClassOf: " + "(" * DEEP + "b" + ")" * DEEP, "limit of 100"),
    "long manchester": ("Class: a SubClassOf: " + "p some not " * DEEP + "b", "limit of 100"),
    "deep owl/xml": (
        f'<Ontology xmlns="{OWL}">' + "<a>" * DEEP + "</a>" * DEEP + "</Ontology>",
        "limit of 100",
    ),
    "deep turtle": (
        f"<urn:a> {SUB} " + f"[ <{OWL}complementOf> " * 200 + "<urn:b>" + "]" * 200 + ".",
        "limit of 100",
    ),
    "deep triple term": ("<a> <b> " + "<<( <a> <b> " * DEEP + "1" + ")>>" * DEEP + ".", "limit of 100"),
    "deep blank nodes": ("<urn:a> <urn:p> " + "[ <urn:p> " * 200 + "1" + "]" * 200 + ".", "limit of 100"),
    "deep rdf/xml": (
        '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        + "<Description><value>" * 600
        + "</value></Description>" * 600
        + "</RDF>",
        "limit of 1,000",
    ),
    "endless": (f"<urn:a> {SUB} _:x . _:x <{OWL}complementOf> _:x .", "contains itself"),
}


@pytest.mark.parametrize("case", BAD)
def test_one_short_error_with_the_file_and_the_cause(write, case):
    content, cause = BAD[case]
    result = CliRunner().invoke(main, ["info", str(write(content))])
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1
    assert "file.owl" in result.stderr
    assert cause in result.stderr


def test_what_is_not_a_file(tmp_path):
    for onto, message in [
        ("helsi", "choose from: toy, edam, go, foodon, helis"),
        (tmp_path / "gone.owl", "no file or dataset .*gone.owl"),
        (tmp_path, "directory"),
        (["toy", "edam"], "cannot be loaded together"),
        (None, "not None"),
        ([], r"not \[\]"),
    ]:
        with pytest.raises(inme.InmeError, match=message):
            inme.load(onto)


def test_size_and_decompression_are_limited(write, monkeypatch):
    monkeypatch.setattr("inme.reading.file_bytes.SMALL", 1000)
    with pytest.raises(inme.InmeError, match="unpacks to more than the limit"):
        inme.load(write(gzip.compress(b" " * 10**6)))
    monkeypatch.setattr("inme.reading.file_bytes.MOST_BYTES", 10)
    with pytest.raises(inme.InmeError, match="larger than the limit"):
        inme.load(write("[Term]\nid: X:1\n"))


def test_too_few_subsumptions_load_but_do_not_split(write):
    with pytest.raises(inme.InmeError, match="too few subsumptions"):
        split_of(inme.load(write("[Term]\nid: X:1\nis_a: X:2\n")))


def test_the_names_in_an_expression_count_as_parts(turtle, monkeypatch):
    monkeypatch.setattr("inme.reading.expressions.MOST_PARTS", 5)
    with pytest.raises(inme.InmeError, match="or 5 parts"):
        turtle(":a rdfs:subClassOf [ owl:unionOf ( :b :c :d [ owl:unionOf ( :e :f :g ) ] ) ] .")


def test_brackets_in_texts_are_no_nesting(turtle):
    assert turtle(f":a a owl:Class ; rdfs:label '{'[(' * 200}' . # {'[' * 200}").labels
