from itertools import compress

import pytest

import inme
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.ownership import orphans, own_entities, roots


def stanza(identifier, *lines):
    return "\n".join(["[Term]", f"id: {identifier}", f"name: term {identifier}", *lines, ""])


@pytest.fixture
def load(tmp_path):
    def load(*texts, imported=""):
        (tmp_path / "far.obo").write_text(imported)
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.txt").write_text(text)
        return inme.load([tmp_path / f"{number}.txt" for number in range(len(texts))])

    return load


def own(ontology):
    return set(compress(ontology.ids, own_entities(ontology)))


MANY = "".join(stanza(f"FAR:{number}") for number in range(9))
KITCHEN = "ontology: kit\n" + stanza("KIT:1", "is_a: FAR:1") + stanza("KIT:2")


def test_the_declared_name_wins_over_counts(load):
    onto = load(KITCHEN + MANY)
    hierarchy = Hierarchy.of(onto)
    assert own(onto) == {"KIT:1", "KIT:2"}
    assert list(compress(onto.ids, orphans(onto, hierarchy))) == ["KIT:2"]
    assert list(compress(onto.ids, roots(onto, hierarchy))) == ["FAR:1"]


def test_a_namespace_that_nothing_imports_is_own(load):
    pots = stanza("POT:1", "is_a: KIT:1") + stanza("POT:2", "is_a: POT:1", "is_obsolete: true")
    assert own(load(KITCHEN + MANY + pots)) == {"KIT:1", "KIT:2", "POT:1"}


def test_counts_decide_where_nothing_is_declared(load):
    onto = load(MANY + stanza("FAR:9", "is_a: UP:1", "is_a: UP:2") + stanza("UP:1"))
    assert set(onto.ids) - own(onto) == {"UP:1", "UP:2"}


def test_the_terms_of_an_import_are_not_own(load):
    main = "import: http://purl.obolibrary.org/obo/far.obo\n" + stanza("KIT:1")
    assert own(load(main, imported="ontology: far\n" + MANY)) == {"KIT:1"}
    assert own(load(main, "ontology: far\n" + MANY)) == {"KIT:1"}  # the import, given by hand


@pytest.mark.parametrize("order", [1, -1])
def test_the_terms_of_an_extra_file_are_own(load, order):
    texts = [KITCHEN + stanza("KIT:3", "is_a: MY:1") + MANY, "id,label,parent\nMY:1,wok,\n"]
    assert own(load(*texts[::order])) == {"KIT:1", "KIT:2", "KIT:3", "MY:1"}


def test_all_rows_of_a_table_are_own(load):
    onto = load("id,label,parent\nUP:1,top,\n" + "".join(f"KIT:{n},pot {n},UP:1\n" for n in range(9)))
    assert own_entities(onto).all()


def test_a_bare_name_in_the_own_namespace_is_a_stub(load):
    onto = load(KITCHEN + MANY + "[Term]\nid: KIT:3\n[Term]\nid: KIT:4\nis_a: KIT:1\n")
    assert own(onto) == {"KIT:1", "KIT:2", "KIT:4"}
