import json

from click.testing import CliRunner

from inme.commands.main import main


def info(tmp_path, text, *options):
    (path := tmp_path / "file.owl").write_text(text)
    output = CliRunner().invoke(main, ["info", str(path), *options]).stdout
    return json.loads(output) if options else output


def test_counts_and_imports(tmp_path):
    text = (
        "import: gone.obo\n[Term]\nid: X:1\nis_a: X:2\n[Term]\nid: X:3\n[Term]\nid: X:4\nis_obsolete: true\n"
    )
    facts = info(tmp_path, text, "--json")
    assert (facts["format"], facts["classes"], facts["subsumptions"]) == ("OBO", 3, 1)
    assert (facts["roots"], facts["orphans"], facts["skipped"]) == (["X:2"], ["X:3"], {"deprecated terms": 1})
    assert info(tmp_path, text).count("gone.obo") == 1


def test_what_the_reasoner_finds(tmp_path):
    text = """Prefix(x:=<http://example.org/x/>) Ontology(<http://example.org/x>
        SubClassOf(x:hen x:egg) SubClassOf(x:egg x:hen) SubClassOf(x:yeti owl:Nothing)
        SubClassOf(x:hen ObjectAllValuesFrom(x:lays x:egg))
        Declaration(Class(x:layer)) SubClassOf(x:layer ObjectSomeValuesFrom(x:lays x:egg))
        ObjectPropertyDomain(x:lays x:hen) Declaration(Class(x:lost)) Declaration(Class(<urn:stub>))
        SubClassOf(x:hen ObjectSomeValuesFrom(x:eats <urn:stub>)))"""
    facts = info(tmp_path, text, "--json")
    assert (facts["cycles"], facts["unsatisfiable"]) == ([["x:egg", "x:hen"]], ["x:yeti"])
    assert (facts["orphans"], facts["imported_or_stubs"]) == (["x:lost", "x:yeti"], 1)
    assert sum(facts["outside_el"].values()) == 1
    assert "2 classes: x:egg, x:hen" in info(tmp_path, text)
