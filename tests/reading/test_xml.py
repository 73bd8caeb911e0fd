import pytest

import inme

OPEN = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:ex="http://example.org/"'
    ' xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xml:base="http://example.org/">'
)


def document(label="lemon", name='rdf:about="a"', prolog=""):
    return f"{prolog}{OPEN}\n<rdfs:Class {name}><rdfs:label>{label}</rdfs:label></rdfs:Class></rdf:RDF>"


@pytest.mark.parametrize(
    "doctype",
    [
        '<!ENTITY ex "http://example.org/">',
        "<!ENTITY ex 'http://example.org/'><!-- a > b -->",
        '<!ENTITY ex "&site;/"><!ENTITY site "http://example.org"><!ENTITY unused SYSTEM "other.txt">',
    ],
)
def test_entities(write, doctype):
    onto = inme.load(write(document(name='rdf:about="&ex;a"', prolog=f"<!DOCTYPE rdf:RDF [{doctype}]>")))
    assert (onto.classes, onto.ids) == (("http://example.org/a",), ("ex:a",))


@pytest.mark.parametrize(
    ("encoding", "label"), [("ISO-8859-1", "crème"), ("KOI8-R", "лимон"), ("Shift_JIS", "果物")]
)
def test_a_declared_encoding(write, encoding, label):
    text = document(label, prolog=f'<?xml version="1.0" encoding="{encoding}"?>')
    assert list(inme.load(write(text.encode(encoding))).labels.values()) == [label]


@pytest.mark.parametrize(
    "spelling", ["a &lt;b&gt; c", "<![CDATA[a <b> c]]>", "\n a <![CDATA[<b>]]> c\n", "a &#60;b<!-- x -->> c"]
)
def test_spellings_of_a_text(write, spelling):
    assert list(inme.load(write(document(spelling))).labels.values()) == ["a <b> c"]


@pytest.mark.parametrize(
    ("name", "end"), [('rdf:about="a b|c"', "a b|c"), ('about="a"', "a"), ('rdf:ID="5-HT"', "#5-HT")]
)
def test_illegal_names(write, name, end):
    assert inme.load(write(document(name=name))).classes == (f"http://example.org/{end}",)


def test_owl_xml_as_protege_writes_it(write):
    onto = inme.load(
        write("""<?xml version="1.0"?>
        <!DOCTYPE Ontology [<!ENTITY rdfs "http://www.w3.org/2000/01/rdf-schema#" >]>
        <!-- <rdf:RDF> -->
        <Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/o">
        <Prefix name="" IRI="http://example.org/other/"/>
        <SubClassOf><Class IRI="#a"/><Class IRI="/b"/></SubClassOf>
        <AnnotationAssertion><AnnotationProperty IRI="&rdfs;label"/><IRI>#a</IRI>
            <Literal xml:lang="en">x &amp; y IRI="z"</Literal></AnnotationAssertion>
        <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>/b</IRI>
            <Literal><![CDATA[b < c]]></Literal></AnnotationAssertion>
        </Ontology>""")
    )
    assert onto.subsumptions == (("http://example.org/o#a", "http://example.org/o/b"),)
    assert sorted(onto.labels.values()) == ["b < c", 'x & y IRI="z"']


def test_an_external_entity_is_never_read(write, server):
    for place in (write("secret", "secret.txt").as_uri(), f"{server.url}/secret.txt"):
        text = document("&x;", prolog=f'<!DOCTYPE rdf:RDF [<!ENTITY x SYSTEM "{place}">]>')
        with pytest.raises(inme.InmeError, match="line 2: an external entity"):
            inme.load(write(text))
    assert inme.load(write(document(prolog=f'<!DOCTYPE rdf:RDF SYSTEM "{server.url}/a.dtd">'))).classes
    assert server.requests == []


def test_entity_expansion_is_limited(write):
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(inme.InmeError, match="limit of 10,000 characters"):
        inme.load(write(document("&e9;", prolog=f"<!DOCTYPE rdf:RDF [{laughs}]>")))
    with pytest.raises(inme.InmeError, match="amplification"):
        inme.load(write(document("&e;" * 10_000, prolog=f'<!DOCTYPE rdf:RDF [<!ENTITY e "{"a" * 9000}">]>')))


def test_a_mismatched_tag_has_a_line(write):
    with pytest.raises(inme.InmeError, match="as RDF/XML: line 2: mismatched tag"):
        inme.load(write(document("<b>")))


def test_a_long_file_is_checked_to_its_end(write):
    body = "".join(f'<rdfs:Class rdf:about="c{number}"></rdfs:Class>\n' for number in range(3000))
    assert len(inme.load(write(f"{OPEN}{body}</rdf:RDF>\n<!-- end -->")).classes) == 3000
    for end, fault in (
        ("", "truncated"),
        ("<!-- </rdf:RDF>", "truncated"),
        ("<ex:A></rdf:RDF>", "mismatched"),
    ):
        with pytest.raises(inme.InmeError, match=f"line 3001: .*{fault}"):
            inme.load(write(OPEN + body + end))
