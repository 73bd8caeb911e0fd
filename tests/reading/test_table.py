import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.ontology.vocabulary import OBO
from inme.reading.table_rows import rows_of

CLEAN = 'id,label,parent,synonyms\n1,fruit,,\n2,"crème, sour",1,a|b\n3,NA,1|2,\n'


@pytest.fixture
def table(write):
    return lambda content: inme.load(write(content, "terms.csv"))


def test_plain_ids_are_shown_as_typed(table):
    onto = table(CLEAN)
    assert (onto.ids, onto.subsumptions) == (("1", "2", "3"), (("2", "1"), ("3", "1"), ("3", "2")))
    assert (list(onto.labels.values()), onto.synonyms) == (["fruit", "crème, sour", "NA"], {"2": ["a", "b"]})
    assert table("id,parent\nGO:0001,my term\n007,ex:a\n").ids == ("007", "ex:a", "GO:0001", "my term")


@pytest.mark.parametrize(
    "content",
    [
        "ID;Label;PARENT;Synonyms\n1;fruit;;\n2;crème, sour;1;a|b\n3;NA;1|2;\n",
        "Class ID\tPreferred Label\tSynonyms\tParents\n1\tfruit\t\towl:Thing\n"
        "2\tcrème, sour\ta|b\t1\n3\tNA\t\t1|2",
        "Fruit, by id; May\n\n" + CLEAN.replace("\n2", "\n,,,\n\n2") + "\nSource: our shop,,,\nTotal,3,,\n",
        "sep=,\n" + CLEAN.replace("\n", ",,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN + "\nExported by hand, in May\n",
        CLEAN + "6,Total,4,\n",
        f"```\n{CLEAN}```\n",
        'Class ID,Preferred Label,Synonyms,Parents,id,label\n1,fruit\n2,"crème, sour",a|b,1,x,y\n3,NA,,1|2',
        'id, label, parent, synonym\n1, fruit\n2, "crème, sour", 1, a\n2,,,b\n3,NA,1\n3,NA,2\n',
        'id,label,parent,parent,synonyms\n1,fruit,NULL,,-\n2,"crème, sour",1.0,,"a\nb"\n3,NA,1,2,\n',
        'id,label,parent 1,parent 2,synonyms\n1,fruit,,,\n2,"crème, sour",1,,a|b\n3,NA,1,2,\n',
        'id,label,parent,synonyms\n1,fruit,,\n2,"crème, sour",Fruit,a|b\n3,NA,1|2,\n',
        'id,label,parent,parent id,synonyms\n1,fruit,,,\n2,"crème, sour",fruit,1,a|b\n3,NA,fruit,1|2,\n',
    ],
)
def test_a_table_as_people_save_it(table, content):
    assert table(content) == table(CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "4,a, b,1,c\n", "line 5: 5 cells stand under 4 headings"),
        (CLEAN + '4,"open,1,\n5,b,1,\n', "line 5: a quotation mark"),
        (CLEAN + ",more,1,\n", "line 5: this row has no id"),
        (CLEAN + "4,a,1;2,\n", "line 5: the parent '1;2' is not an id"),
        (CLEAN + "4,a,01,\n", "line 5: the parent '01' is not an id, but '1' is"),
        (CLEAN + "4,fruit,,\n5,a,fruit,\n", "line 6: the parent 'fruit' is the label of several"),
        (CLEAN + "4,a,#REF!,\n", "line 5: the parent is the spreadsheet error"),
        ("id,label (en),label (fr),parent\n1,a,b,\n", "several columns are headed label"),
        ("id,label\n1,a\n", "no column is headed parent"),
        ("id,titel,parent\n1,a,\n", "no column is headed label"),
        ("id,label,parent\n", "no classes"),
        ("id,parent,obsolete\n1,,WAHR\n", "line 2: obsolete is 'WAHR'"),
        ("id,label,parent\n" + "".join(f"{n},a,1\n" for n in range(30)) + "31,ha", "line 32: .*truncated"),
    ],
)
def test_an_ambiguous_table_names_the_cause(table, content, message):
    with pytest.raises(inme.InmeError, match=f"terms.csv.*{message}"):
        table(content)


def test_a_bar_in_a_label_or_a_definition_is_text(table):
    onto = table("id,label,parent,definition\n1,a|b,,P(a|b)\n")
    assert (onto.labels, onto.definitions) == ({"1": "a|b"}, {"1": "P(a|b)"})


def test_a_table_extends_an_obo_file(write):
    onto = inme.load([write("[Term]\nid: X:1\n"), write("id,label,parent\nnew,a,X:1\n", "more.csv")])
    assert (len(onto.classes), onto.subsumptions) == (2, (("new", OBO + "X_1"),))


cells = st.text("ab é,;\t|\"'\n", max_size=6).map(str.strip)


@given(
    st.lists(st.tuples(cells.filter(bool), cells), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.lists(st.lists(cells, max_size=3), max_size=2),
)
def test_whatever_the_csv_module_writes_comes_back(rows, separator, quoting, titles):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([*titles, ("ID", "Label"), *rows])
    read = rows_of(file.getvalue(), {"id": (), "label": ()}, ["id"])
    assert [(row.cells["id"], row.cells["label"]) for row in read] == rows


def test_bioportal_comments_do_not_displace_the_definition(table):
    onto = table("Class ID,Parents,Definitions,definition\n1,,A remark|The sense,The sense\n2,1,b|a,\n")
    assert onto.definitions == {"1": "The sense", "2": "a"}
    assert len(onto.annotations) == 4
