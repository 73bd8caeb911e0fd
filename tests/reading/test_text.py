import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.reading.text import text_of

XML = '<?xml version="1.0" encoding="{}"?>\n<a>{}</a>'


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("naïve\r\nα-helix\r".encode() + b"Ann\x92s", "line 3: the byte 0x92 is not UTF-8"),
        (b"Ann\x92s\n" + "naïve".encode(), "line 1: the byte 0x92"),
        (b"\xef\xbb\xbfplain\nna\xefve", "line 2: the byte 0xef"),
        (XML.format("UTF-8", "naïve").encode("cp1252"), "line 2: the byte 0xef is not UTF-8"),
        (gzip.compress("id\nсова".encode("cp1251"), mtime=0), "line 2: the byte 0xf1"),
        ("id\nふくろう".encode("shift_jis"), "line 2"),
        ("a\nb".encode("utf-16")[:-1], "line 2: .* is not UTF-16"),
        (XML.format("hex", "").encode(), "unknown encoding 'hex'"),
    ],
)
def test_a_stray_byte_is_refused_with_its_line(data, message):
    with pytest.raises(inme.InmeError, match=f"owls.txt.*{message}"):
        text_of(data, "owls.txt")


@pytest.mark.parametrize(
    ("declared", "saved", "word"),
    [("koi8-r", "koi8-r", "сова"), ("ISO-8859-1", "latin-1", "Ã©"), ("utf-16", "utf-8", "é")],
)
def test_a_declared_encoding_wins_where_it_can_be_true(declared, saved, word, caplog):
    text = XML.format(declared, word)
    assert (text_of(text.encode(saved), "owls.owl"), caplog.text) == (text, "")


@given(st.text("aé’β字\n", min_size=1).map("é{}".format), st.integers(0x80, 0xFF))
def test_one_byte_never_changes_how_the_rest_is_read(text, byte):
    with pytest.raises(inme.InmeError, match=f"line {text.count(chr(10)) + 1}:"):
        text_of(text.encode() + bytes([byte]), "owls.txt")


def test_what_excel_saves_on_windows_is_read_with_a_warning_on_every_load(write, caplog):
    path = write("id,label,parent\n1,Ann’s crème brûlée,\n".encode("cp1252"), "menu.csv")
    for _ in range(2):
        caplog.clear()
        assert inme.load(path).labels == {"1": "Ann’s crème brûlée"}
        assert caplog.text.count("read as Windows-1252") == 1
