import pandas as pd
import pytest

import inme
from inme.ontology.terms import Term
from inme.reading.new_terms import new_terms

ORCID = "https://orcid.org/0000-0002-1825-0097"


@pytest.fixture
def terms(write):
    return lambda content, name="terms.csv": list(new_terms(write(content, name)).values())


@pytest.mark.parametrize(
    "content",
    [
        "Term,Textual definition,Alternative names\nowl,It hoots.,strix\n",
        "Request of May\n\nProposed label;Proposed definition;Exact synonym 1;Exact synonym 2\n"
        "owl;It hoots.;n/a;strix\n",
        "id,label,label (checked),description,alias,synonyms\nN/A,owl,ok,It hoots.,strix,-\nTotal,,,,,\n",
        "Label,Definition,Synonyms\nLABEL,A IAO:0000115,A oboInOwl:hasExactSynonym\nowl,It hoots.,strix\n",
    ],
)
def test_headings_as_people_write_them(terms, content):
    assert terms(content) == [Term("owl", "It hoots.", ("strix",))]


@pytest.mark.parametrize("heading", ["Concept", "CLASS", "New terms", "Owls\nLabel", "# owls"])
def test_a_heading_is_no_term(terms, heading):
    assert terms(f"{heading}\nbarn owl\nNA\n") == [Term("barn owl"), Term("NA")]


def test_a_comma_in_a_list_is_text(terms):
    assert terms('Name\n2,3-diol\n"so-called" diol\n', "t.txt") == [
        Term("2,3-diol"),
        Term('"so-called" diol'),
    ]


@pytest.mark.parametrize(
    ("cell", "synonyms"),
    [
        ("N/A", ()),
        ("inv(16)(p13;q22); M4 [a;b]", ("inv(16)(p13;q22)", "M4 [a;b]")),
        ("one; two | three", ("one; two", "three")),
    ],
)
def test_synonyms_are_cut_only_between_names(terms, cell, synonyms):
    assert terms(f"label,definition,synonyms\nowl,NULL,{cell}\n") == [Term("owl", "", synonyms)]


def test_a_list_from_python_is_not_cut():
    (term,) = new_terms({"label": "'=1", "synonyms": ["a; b"], "xrefs": ["X:1", "X:2"]}).values()
    assert term == Term("'=1", "", ("a; b",), sources=("X:1", "X:2"))


@pytest.mark.parametrize(
    ("heading", "cell", "sources"),
    [
        ("PMID", "1234567, pmid: 7654321 5555555", ("PMID:1234567", "PMID:7654321", "PMID:5555555")),
        ("PubMed ID", "12,345,678", ("PMID:12345678",)),
        ("DOI", "10.1000/a;2-b; doi: 10.1000/c", ("DOI:10.1000/a;2-b", "DOI:10.1000/c")),
        ("Xrefs", "PMID:1,Wikipedia:Owl;ISBN:2 GOC:ab", ("PMID:1", "Wikipedia:Owl", "ISBN:2", "GOC:ab")),
        (
            "URL",
            "https://example.org/a,b https://doi.org/10.1000/1",
            ("https://example.org/a,b", "DOI:10.1000/1"),
        ),
        (
            "Definition source",
            "https://pubmed.ncbi.nlm.nih.gov/12/|Owls, vol. 2",
            ("PMID:12", "Owls, vol. 2"),
        ),
    ],
)
def test_sources(terms, heading, cell, sources):
    assert terms(f"label\t{heading}\nowl\t{cell}\n", "t.tsv")[0].sources == sources


def test_every_column_of_sources_and_contributors_is_read():
    columns = {"label": ["owl", "gull"], "pmid": [12, None], "doi": "10.1000/1", "url": "https://example.org"}
    people = {"ORCID": "0000000218250097", "contributor": f"Ann ({ORCID}); the owl group"}
    owl, gull = new_terms(pd.DataFrame(columns | people)).values()
    assert owl.sources == ("PMID:12", *gull.sources) == ("PMID:12", "DOI:10.1000/1", "https://example.org")
    assert owl.contributors == (ORCID, "the owl group")


def test_a_column_that_is_not_read_is_named(terms, caplog):
    assert terms("label,colour,\nowl,grey,small\n") == [Term("owl")]
    assert "not read: colour, column 3" in caplog.text


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("name [en],name [de]\nowl,Eule\n", "line 1: several columns are headed label"),
        ("label,Definitionstext\nowl,It hoots.\n", "line 1: the column 'Definitionstext' could hold"),
        ("label\nowl, barn\n", "line 2: there are several cells"),
        ("label,pmid\nowl,1.23E+07\n", "line 2: '1.23E.07' is not a PubMed ID"),
        ("label,orcid\nowl,0000-0002-1825-0079\n", "line 2: .* fails its check digit"),
        ("label,orcid\nowl,0000-0002-1825\n", "line 2: .* not a whole ORCID"),
    ],
)
def test_a_doubtful_file_names_the_cause(terms, content, fault):
    with pytest.raises(inme.InmeError, match=f"terms.csv: {fault}"):
        terms(content)


def test_a_file_of_terms_with_an_unusual_ending_is_not_taken_for_a_label(tmp_path):
    (tmp_path / "terms.list").write_text("lime\nlime juice\n")
    assert [term.label for term in new_terms(str(tmp_path / "terms.list")).values()] == ["lime", "lime juice"]
    assert [term.label for term in new_terms("St. John's wort").values()] == ["St. John's wort"]
