import pytest

import inme
from inme.text.tokens import label_words

A, B = "urn:x:a", "urn:x:b"
LEMONS = (
    ':a rdfs:subClassOf :b ; rdfs:label "lemon"@en-GB, "limão"@PT, "λεμόνι"@el . :b rdfs:label "果物"@ja .'
)


def test_english_is_the_default_and_a_label_is_borrowed(turtle):
    onto = turtle(LEMONS)
    assert onto.labels == {A: "lemon", B: "果物"}
    assert set(onto.source.languages) == {"en-gb", "pt", "el", "ja"}


def test_another_language_can_be_picked(turtle):
    assert turtle(LEMONS + ' :a rdfs:label "acid" .', language="pt").labels[A] == "limão"
    with pytest.raises(inme.InmeError, match="no text in the language 'fr'. Choose from: el, en-gb"):
        turtle(LEMONS, language="fr")


def test_the_commonest_language_stands_in_for_english(turtle):
    onto = turtle("""
        :a rdfs:subClassOf :b ; rdfs:label "лимон"@ru, "citron"@fr ; :date "2020" .
        :b rdfs:label "плод"@ru .""")
    assert [label_words(onto, iri) for iri in (A, B)] == [["лимон"], ["плод"]]


def test_the_language_of_most_classes(turtle):
    onto = turtle("""
        :a rdfs:subClassOf :b, :c ; rdfs:label "citron"@fr, "lemon"@en ; skos:definition "un agrume"@fr .
        :b rdfs:label "agrume"@fr . :c rdfs:label "aliment"@fr .
        :p a owl:ObjectProperty ; rdfs:label "made from"@en .""")
    assert (onto.labels[A], onto.definitions[A], onto.labels["urn:x:p"]) == (
        "citron",
        "un agrume",
        "made from",
    )


def test_definitions_decide_where_labels_have_no_tag(turtle):
    onto = turtle(':a rdfs:subClassOf :b ; rdfs:label "citron" ; skos:definition "un agrume"@fr .')
    assert (onto.labels[A], onto.definitions[A]) == ("citron", "un agrume")


def test_a_loaded_ontology_in_another_language(turtle):
    english = turtle(LEMONS)
    assert inme.load(english, language="EN") is english
    assert inme.load(english, language="pt").labels[A] == "limão"
    with pytest.raises(inme.InmeError, match="language='pt' when you first load it"):
        inme.load(english.without([(A, B)]), language="pt")
    turtle(LEMONS + " :c rdfs:subClassOf :b .")  # the file changes
    with pytest.raises(inme.InmeError, match="no file holds it as it is now"):
        inme.load(english, language="pt")


@pytest.mark.parametrize("name", ["toy", "helis"])
def test_a_dataset_refuses_a_language_that_it_lacks(name):
    with pytest.raises(inme.InmeError, match=f"{name} has no text in the language 'pt'"):
        inme.load(name, language="pt")
