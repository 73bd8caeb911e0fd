import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inme.core.numbering import PackedNumbers
from inme.text.mentions import MOST_HOMONYMS, OPENING, PLACES, Names, head_end
from inme.text.views import Parsed

phrases = st.lists(st.sampled_from(["red", "wine", "of", "cup"]), max_size=4).map(tuple)
terms = st.lists(
    st.builds(
        lambda label, definition, synonyms: Parsed("", label, definition, tuple(synonyms), (), (), ()),
        phrases,
        phrases,
        st.lists(phrases, max_size=2),
    ),
    max_size=5,
)


def plain_clues(term, classes):
    """Each place, class and strength, by trying every name on every run of words."""

    def spans(stems):
        for number, other in enumerate(classes):
            for name in filter(None, (other.label, *other.synonyms)):
                for start in range(len(stems)):
                    if stems[start : start + len(name)] == name:
                        yield number, start, start + len(name), len(name)

    for number, start, end, size in spans(term.label):
        yield "label", number, size / len(term.label)
        yield "label start", number, size / len(term.label) * (start == 0)
        yield "label end", number, size / len(term.label) * (end == len(term.label))
        yield "label head", number, size / end * (end == head_end(term.label))
    for synonym in term.synonyms:
        for number, _, end, size in spans(synonym):
            yield "synonym", number, (size + (end == len(synonym))) / (len(synonym) + 1)
    for number, start, end, size in spans(term.definition[:OPENING]):
        yield "definition", number, size
        yield "opening", number, 1 / (1 + start)
        yield "genus", number, size / end * (end == head_end(term.definition))


@given(terms, terms)
def test_mentions_equal_a_search_for_each_name(classes, asked):
    expected = {place: np.zeros((len(asked), len(classes)), np.float32) for place in PLACES}
    for row, term in enumerate(asked):
        for place, number, strength in plain_clues(term, classes):
            expected[place][row, number] = max(expected[place][row, number], strength)
    for place, matrix in Names.of(classes).mentions(asked, len(classes)).items():
        assert np.array_equal(matrix.toarray(), expected[place])
        assert matrix.data.all()


def test_a_name_of_too_many_classes_names_none_but_still_begins_others():
    red, red_wine = (Parsed("", label, (), (), (), (), ()) for label in (("red",), ("red", "wine")))
    for copies, named in ((MOST_HOMONYMS, MOST_HOMONYMS + 1), (MOST_HOMONYMS + 1, 1)):
        assert Names.of([red_wine, *[red] * copies]).mentions([red_wine], 99)["label"].nnz == named


@given(st.lists(st.text(st.characters(), max_size=3), unique=True), st.text(max_size=2))
def test_packed_numbers_equal_a_dict(tokens, other):
    tokens += ["plumless", "buckeroo"]  # they share a checksum
    expected, packed = {token: number for number, token in enumerate(tokens, 1)}, PackedNumbers(tokens)
    assert list(packed.items()) == list(expected.items())
    assert packed.get(other) == expected.get(other)
