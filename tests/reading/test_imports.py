import json

import pytest

import inme
from inme.ontology.vocabulary import SUBCLASS_OF


def module(name, *imports, iri=None):
    lines = "".join(f"Import(<{address}>)\n" for address in imports)
    return f"Ontology(<{iri or 'urn:o:' + name}>\n{lines}Declaration(Class(<urn:{name}>)))"


def catalog(entry):
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group>{entry}</group></catalog>'


@pytest.mark.parametrize(
    "entry",
    [
        '<uri name="http://example.org/b" uri="my%20parts/second.owl"/>',
        '<rewriteURI uriStartString="http://example.org/b" rewritePrefix="my parts/second.owl"/>',
    ],
)
def test_through_a_catalog_with_a_cycle(write, entry):
    write(catalog(entry), "catalog-v001.xml")
    write(module("b", "urn:o:a"), "my parts/second.owl")
    onto = inme.load(write(module("a", "http://example.org/b")))
    assert (onto.classes, onto.source.unresolved_imports, len(onto.source.files)) == (
        ("urn:a", "urn:b"),
        (),
        2,
    )


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("http://example.org/b.owl", "b.owl"),
        ("http://example.org/b.owl", "b.ofn"),
        ("http://example.org/x/imports/b.owl", "imports/b.owl"),
        ("file:///C:/Users/me/b.owl", "b.owl"),
        ("urn:o:b", "any name.owl"),
    ],
)
def test_beside_the_input(write, address, name):
    write(module("b", iri=address), name)
    assert inme.load(write(module("a", address))).classes == ("urn:a", "urn:b")


def test_a_relative_obo_import(write):
    write("[Term]\nid: X:2\n", "parts/b.obo")
    assert inme.load(write("import: ../parts/b.obo ! b\n[Term]\nid: X:1\n", "main/a.obo")).ids == (
        "X:1",
        "X:2",
    )


def test_unresolved_imports_are_listed_once_and_not_fetched(write, server, caplog):
    missing = f"{server.url}/file.owl"  # also the importer's own name
    write(module("b", "urn:o:a", f"{server.url}/c.owl"), "b.owl")
    onto = inme.load(write(module("a", missing, "urn:o:b", f"{server.url}/c.owl")))
    assert onto.source.unresolved_imports == (f"{server.url}/c.owl", missing)
    inme.load(onto)
    assert caplog.text.count("c.owl") == 1
    assert server.requests == []


def test_imports_are_fetched_when_asked_for(write, server, monkeypatch):
    (server.folder / "b.owl").write_text(module("b"))
    path = write(module("a", f"{server.url}/b.owl", f"{server.url}/gone.owl"))
    assert inme.load(path).classes == ("urn:a",)
    assert inme.load(path, online=True).classes == ("urn:a", "urn:b")
    monkeypatch.setenv("INME_ONLINE", "1")
    assert inme.load(path).source.unresolved_imports == (f"{server.url}/gone.owl",)


def test_the_cache_follows_the_content_of_imports(write, monkeypatch):
    path = write(module("a", "http://example.org/b.owl"))
    assert inme.load(path).classes == ("urn:a",)
    write(module("b", iri="http://example.org/b.owl"), "b.owl")
    assert inme.load(path).classes == ("urn:a", "urn:b")
    write(module("c", "http://example.org/d.owl", iri="http://example.org/b.owl"), "b.owl")
    write(module("d", iri="https://example.org/d"), "d.owl")
    assert inme.load(path).classes == ("urn:a", "urn:c", "urn:d")
    monkeypatch.setattr("inme.reading.files._parse", None)
    assert "fingerprint" in vars(inme.load(path))


def test_blank_nodes_of_two_files_stay_apart(write):
    text = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
        <urn:{0}> <{1}> _:r . _:r owl:onProperty <urn:p> ; owl:someValuesFrom <urn:{0}> ."""
    onto = inme.load([write(text.format(name, SUBCLASS_OF), f"{name}.ttl") for name in "ab"])
    assert [(child, restriction.filler) for child, restriction in onto.restrictions] == [
        ("urn:a", "urn:a"),
        ("urn:b", "urn:b"),
    ]


def test_a_remote_context_needs_permission_or_a_copy(write, server):
    context = json.dumps({"@context": {"parent": {"@id": SUBCLASS_OF, "@type": "@id"}}})
    (server.folder / "terms.jsonld").write_text(context)
    path = write(json.dumps({"@context": [f"{server.url}/terms.jsonld"], "@id": "urn:a", "parent": "urn:b"}))
    with pytest.raises(inme.InmeError, match="terms.jsonld. Save that file beside it"):
        inme.load(path)
    assert server.requests == []
    assert inme.load(path, online=True).subsumptions == (("urn:a", "urn:b"),)
    write(context, "terms.jsonld")
    assert inme.load(path).subsumptions == (("urn:a", "urn:b"),)


def test_an_address(server):
    for name in ("a.owl", "broken.owl"):
        (server.folder / name).write_text(module("a"))
    onto = inme.load(f"{server.url}/a.owl?version=1")
    assert (onto.name, onto.classes) == ("a", ("urn:a",))
    for name, cause in (("gone.owl", "404"), ("broken.owl", "broke off"), ("", "HTML")):
        with pytest.raises(inme.InmeError, match=cause):
            inme.load(f"{server.url}/{name}")


@pytest.mark.parametrize(
    "entries",
    [
        '<rewriteURI uriStartString="http://example.org/" rewritePrefix="wrong/"/>'
        '<uri name="http://example.org/v/b" uri="right/b"/>'
        '<uri name="http://example.org/v/b" uri="wrong/v/b"/>',
        '<rewriteURI uriStartString="http://example.org/" rewritePrefix="wrong/"/>'
        '<rewriteURI uriStartString="http://example.org/v/" rewritePrefix="right/"/>',
        '<uriSuffix uriSuffix="b" uri="wrong/v/b"/><uriSuffix uriSuffix="v/b" uri="right/b"/>',
        '<group xml:base="wrong/"><uri xml:base="../right/" name="http://example.org/v/b" uri="b"/></group>',
        '<nextCatalog catalog="catalog-v001.xml"/><nextCatalog catalog="right/more.xml"/>',
        '<delegateURI uriStartString="http://example.org/" catalog="right/more.xml"/>',
    ],
)
@pytest.mark.parametrize("importer", ["a.owl", "parts/edit/a.owl"])
def test_the_rules_of_catalogs(write, entries, importer):
    write(catalog(entries), "catalog-v001.xml")
    write(catalog('<uri name="http://example.org/v/b" uri="b"/>'), "right/more.xml")
    write(module("right"), "right/b")
    write(module("wrong"), "wrong/v/b")
    assert inme.load(write(module("a", "http://example.org/v/b"), importer)).classes == ("urn:a", "urn:right")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.owl", module("other"), "does not declare that IRI"),
        ("b.owl", "<html><body>Not found", "HTML web page"),
        ("b.owl", "Ontology(<http://example.org/b.owl> SubClassOf(", "line 1"),
        ("catalog-v001.xml", "<catalog>", "Mend or remove it"),
    ],
)
def test_a_bad_import_is_unresolved_with_its_cause_on_every_load(write, caplog, name, content, cause):
    write(content, name)
    path = write(module("a", "http://example.org/b.owl"))
    for _ in range(2):
        caplog.clear()
        onto = inme.load(path)
        assert (onto.classes, onto.source.unresolved_imports) == (("urn:a",), ("http://example.org/b.owl",))
        assert caplog.text.count(cause) == 1


def test_a_wrong_guess_gives_way_to_the_right_file(write, caplog):
    write(module("other"), "b.owl")
    write(module("b", iri="http://example.org/b.owl"), "copy.owl")
    assert inme.load(write(module("a", "http://example.org/b.owl"))).classes == ("urn:a", "urn:b")
    assert not caplog.text
