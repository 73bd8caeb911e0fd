import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import inme
from inme.ontology.vocabulary import OBO
from inme.reading.faults import Unreadable
from inme.reading.table import read_table

BIRDS = {("owl", "bird"), ("barn owl", "owl"), ("gull", "bird")}


@pytest.fixture
def table(write):
    return lambda content: inme.load(write(content, "birds.csv"))


def labelled(onto):
    return {(onto.label(child), onto.label(parent)) for child, parent in onto.subsumptions}


@pytest.mark.parametrize(
    "content",
    [
        "Child,Parent\nowl,bird\nbarn owl,owl\ngull,bird\n",
        "hypernym\thyponym\nbird\towl\nowl\tbarn owl\nbird\tgull\n",
        "id,child,parent\n1,owl,bird\n2,barn owl,owl\n3,gull,bird\n",
        "term,broader,narrower\nbird,,owl|gull\nowl,bird,barn owl\nbarn owl,owl,\ngull,bird,\n",
        "Category,Parent category\nbird,\nowl,bird\nbarn owl,owl\ngull,bird\nSource: a zoo,\n",
        "child id,child,parent id,parent name\n2,owl,0,bird\n3,barn owl,2,owl\n4,gull,0,bird\n",
        "Birds v2\t\t\tTiers\nUnique ID\tParent\tName\tTier 1\tTier 2\n1\t0\tbird\n2\t1\towl\n"
        "3\t2\tbarn owl\n4\t1\tgull",
        "ID,Label,Parent\nID,LABEL,SC %\nZ:1,bird,\nZ:2,owl,Z:1\nZ:3,barn owl,owl\nZ:4,gull,bird\n",
        "| name | parent |\n|---|---|\n| owl | bird |\n| barn owl | owl |\n| gull | bird |\n",
        "Level 1,Level 2,Level 3\nbird,,\nbird,owl,\nbird,owl,barn\xa0owl\nbird,gull,\n",
        "All birds\n\nTIER_3;TIER_2;TIER_1\nbarn owl;owl;bird\n;;\n-;gull;bird\n",
        "L0,L1,L2\nbird\n,owl\n,,barn owl\n,gull\nTotal: 4\n",
        "Category,Subcategory,Name\nbird,owl,barn owl\nbird,,gull\n",
        "id,name,breadcrumb\n1,bird,/bird/\n2,owl,/bird/owl/\n3,barn owl,/bird/owl/barn-owl/\n"
        "4,gull,/bird/gull/\n",
        "L1,L2,L3\nbird,owl,barn owl\n\ufeffL1,L2,L3\nbird,gull,\n",
        "path\nbird>owl>barn owl\nbird>gull\n",
        "Birds of the coast\nCategory\nbird > owl > barn owl\nbird > gull\n",
        "bird\nbird > owl\nbird > owl > barn owl\nbird > gull\n",
        '"bird › owl › barn owl"\r\nbird › gull',
        "Birds\n# 2nd edition\n7 - bird\n8 - bird > owl\n9 - bird > owl > barn owl\n10 - bird > gull\n",
        "zoo://b    : bird\nzoo://b-1-1 : bird > owl > barn owl\nzoo://b-2  : bird > gull\n",
    ],
)
def test_every_shape_gives_the_same_hierarchy(table, content):
    onto = table(content)
    assert (labelled(onto), len(onto.classes)) == (BIRDS, 4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "id,label,parent\nB1,bird,\nB2,owl,B1\nB2,gull,B1\n",
            "line 4: B2 is 'gull' here, and 'owl' on line 3",
        ),
        ("id,label,parent\nB1,bird,\nB2,owl,B11\nB3,gull,b1\n", "line 3: the parent 'B11' has no row"),
        ("id,label,parent\nZ:1,bird,\nZ:2,owl,Z:11\n", "line 3: the parent 'Z:11' has no row"),
        ("id,label,parent\nZOO:01,bird,\nZOO:02,owl,ZO:01\n", "line 3: .* but 'ZOO:01' has"),
        ("id,label,parent\nB1,birds,\nB2,owl,brids\n", "line 3: the parent 'brids' has no row, but 'birds'"),
        ("id,label,parent\nB1,bird,\nB2,owl,bird (B1)\n", "line 3: .* but holds one"),
        ("child,parent\nowl,birds\ngull,birds\ntern,birdz\n", "line 4: the parent 'birdz' has no row"),
        ("child,parent\nowl,Bird\ngull,bird\n", "line 3: the parent 'bird' is not an id, but 'Bird' is"),
        ("name,parent\nbird,\nowl,bird\nbarn owl,bird > owl\n", "line 4: .* but holds one"),
        ("id,label,parent (old),parent (new)\n1,a,,\n", "line 1: several columns are headed parent"),
        ("subject,object\nowl,bird\n", "how subject and object are related"),
        ("level 1,level 2,level 3\nbird,,barn owl\n", "line 2: 'barn owl' has an empty level above it"),
        ("level 1,level 2\n,owl\n", "line 2: 'owl' has an empty level above it"),
        ("level 1,level two,level 3\nbird,owl,barn owl\n", "line 1: a level is missing"),
        ("level 1,level 2\nbird,owl\nBird.,gull\n", "line 3: 'Bird.' is also written 'bird'"),
        ("category,name\nbird,owl\n,gull\n", "line 3: 'gull' could be at the top"),
        ("name,path\nowl,bird > owl\ngull,bird\n", "line 3: the path does not end in the label 'gull'"),
        ("id,name,path\n1,bird,1\n2,owl,1/2\n", "line 2: the paths are made of ids"),
        ("1 - bird\n2 - bird > owl\n3 - bird > owl\n", "line 3: bird > owl has both the id 2 and 3"),
        ("1 - bird\n2 - bird > owl\n2 - bird > gull\n", "line 3: 2 is 'gull' here"),
        ("bird > owl\nbird >  > gull\n", "line 2: .* empty step"),
        ("bird > owl,12\nbird > gull,7\n", "line 1: there are several cells"),
        (" > ".join("a" * 101), "line 1: .* limit of 100 steps"),
    ],
)
def test_what_could_mean_two_things_names_the_line(table, content, message):
    with pytest.raises(inme.InmeError, match=f"birds.csv.*{message}"):
        table(content)


def test_a_term_whose_id_is_a_phrase_is_no_note(table):
    onto = table(
        "id,label,parent\nbird,Bird,\nowl,Owl,bird\n\nsea mammal,Sea mammal,\n\nblue whale,Whale,giant\n"
    )
    assert onto.classes == ("bird", "blue whale", "giant", "owl", "sea mammal")
    assert table("id,label,parent\n1,bird,\n2,owl,1\n\nto do,Whale,\n").labels["to do"] == "Whale"


def test_a_parent_may_come_from_another_file(write, table):
    mine = write("id,label,parent\nZ:2,owl,Z:1\nZ:3,gull,NCIT:C1\n", "mine.csv")
    both = inme.load([mine, write("[Term]\nid: Z:1\n")])
    assert both.subsumptions == ((OBO + "Z_2", OBO + "Z_1"), (OBO + "Z_3", OBO + "NCIT_C1"))


def test_what_is_not_read_is_counted(table):
    onto = table("child,relation,parent,colour,\nowl,is_a,bird,grey,x\nwing,part_of,bird,,\n# end\n")
    assert labelled(onto) == {("owl", "bird")}
    assert dict(onto.source.skipped) == {
        "other columns": 2,
        "rows that hold only a note": 1,
        "rows with the relation part_of": 1,
    }


def test_a_name_is_one_term_only_if_the_same_terms_are_below_it(table):
    onto = table(
        "bird > owl > barn owl\nhunter > owl > barn owl\nbird > Other\nhunter > Other\n"
        "bird > young > egg\nbird > young > small\nhunter > young > small\n"
    )
    assert {("owl", "bird"), ("owl", "hunter"), ("egg", "bird/young")} < set(onto.subsumptions)
    assert [onto.label(term) for term in onto.classes if "/" in term] == ["Other", "young", "small"] * 2


@given(st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=4).map(tuple), min_size=1, max_size=8))
def test_the_hierarchy_has_the_paths_of_the_file_and_no_others(paths):
    statements = read_table("path\n" + "\n".join(" > ".join(path) for path in paths))
    labels = {term: label for term, _, label in statements.texts[""]}
    pairs = statements.named("http://www.w3.org/2000/01/rdf-schema#subClassOf")

    def down(term):
        yield (labels[term],)
        for child in {child for child, parent in pairs if parent == term}:
            yield from ((labels[term], *rest) for rest in down(child))

    given = {path[: depth + 1] for path in paths for depth in range(len(path))}
    found = {path for term in labels for path in down(term)}
    assert given <= found
    assert all(any(whole[-len(path) :] == path for whole in given) for path in found)


pieces = ["id", "label", "parent", "child", "path", "L1", "L2", *',,,\n\n\n"|;\t1ab', " > ", " - ", "_:", "#"]


@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        statements = read_table(text)
    except Unreadable as fault:
        assert str(fault).endswith(".")
    else:
        assert all(term for pairs in statements.links.values() for term, _ in pairs)


def workbook(path, **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_directly(tmp_path, caplog):
    rows = [
        ["Birds"],
        [],
        ["ID", "Name", "Parent", "Synonyms"],
        [1, "bird"],
        [2.0, "owl", 1, "a\nb", None, "?"],
    ]
    path = workbook(tmp_path / "b.xlsx", about=[["Name", "Birds"]], terms=rows, hidden=rows[:4])
    onto = inme.load(path)
    assert (onto.subsumptions, onto.synonyms) == ((("2", "1"),), {"2": ["a", "b"]})
    assert "the sheet terms is read, and not about" in caplog.text
    with pytest.raises(inme.InmeError, match="line 6: the parent '9'"):
        inme.load(workbook(path, terms=[*rows, [3, "gull", 9]]))
    with pytest.raises(inme.InmeError, match="several sheets that could be the table: owls, gulls"):
        inme.load(workbook(path, owls=rows, gulls=[["id", "label", "parent"], [3, "gull"]]))
