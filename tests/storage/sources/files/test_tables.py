import contextlib
import gzip
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.errors import InputError
from storage.sources.files.tables import read_sheets, write_csv
from testbed.slates import as_csv, rows_of

FIELDS = {"name": ("Name", "Player"), "points": ("Points",)}
ROWS = [["Name", "Points"], ["Ace, Al", 12.5], ["Bo Muñoz", 1200]]


def read(content, **limits):
    rows = read_sheets("a.csv", content, **limits)[0].table(FIELDS, FIELDS).rows
    return [[row.text("name"), row.number("points")] for row in rows]


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(f"folder/{name}.csv", content)
    return buffer.getvalue()


def workbook(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


SAVED = {
    "bom": b"\xef\xbb\xbf" + as_csv(ROWS),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "old mac": as_csv(ROWS, lineterminator="\r"),
    "european": "PLAYER;points\nAce, Al;12,5\nBo Muñoz;1.200,0\n".encode(),
    "titled": as_csv([["Week 9, final"], [], ROWS[0], ROWS[1], ["", ""], ROWS[0], ROWS[2]]),
    "formatted": as_csv([ROWS[0], [" Ace, Al ", "12.5%"], ["Bo Muñoz", "$1,200"]]),
    "gzip": gzip.compress(as_csv(ROWS), mtime=0),
    "zip": zipped(a=as_csv(ROWS)),
    "xlsx": workbook([["Title"], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_reads_the_same(way):
    assert read(SAVED[way]) == ROWS[1:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Name,Points\n\nAl,1\nBo,lots\n", 'line 4: "lots" is not a number'),
        (b"Name,Points\nAl,inf\n", "line 2"),
        (b'Name,Points\n"Al,1\n' + b"Bo,2\n" * 20, "line 2.*never closed"),
        (b"Name,Salary\nAl,1\n", 'no "Points" column'),
        (b"", "holds no table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "neither text nor xlsx"),
        (SAVED["zip"][:60], "damaged"),
        (zipped(a=SAVED["zip"]), "archive inside an archive"),
        (gzip.compress(b"a" * 200_000), "over the limit"),
        (zipped(a=b"a" * 60_000, b=b"a" * 60_000), "over the limit"),
        (b"a,b\n" * 101, "over the limit of 100 rows"),
        (b"a," * 600, "500 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content, max_bytes=100_000, max_rows=100)


@given(st.sampled_from(sorted(SAVED)), st.integers(0, 5000), st.binary(min_size=1, max_size=4))
def test_damage_is_refused_or_read_but_never_crashes(way, place, junk):
    content = SAVED[way]
    place %= len(content)
    with contextlib.suppress(InputError):
        assert len(read(content[:place] + junk + content[place + len(junk) :])) < 6


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", ["Dave\u2019s Team", "José", "\u201cChamps\u201d", "Ölf", "€5"])
@pytest.mark.parametrize("plain_rows", [0, 15_000])
def test_one_accent_or_curly_quote_survives_every_ordinary_encoding(encoding, name, plain_rows):
    text = "Name\tPoints\r\n" + "Alan Ace Jr.\t1\r\n" * plain_rows + f"{name}\t2\r\n\t\r\n"
    lines = read_sheets("a.txt", text.encode(encoding))[0].lines
    assert (lines[0][1], lines[-1][1]) == (["Name", "Points"], [name, "2"])


def test_formulas_are_written_as_text():
    assert rows_of(write_csv([["=1+1", "@a", "12-3"]])) == [["'=1+1", "'@a", "12-3"]]


def test_empty_rows_under_a_table_do_not_count():
    assert read(as_csv(ROWS) + b",,\r\n" * 1000, max_rows=100) == ROWS[1:]


def test_a_stray_cell_at_the_far_right_is_ignored():
    assert read(workbook([*ROWS, {"XFD": " "}])) == ROWS[1:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: (b"a," * 400 + b"\n") * 2501, "1,000,000 cells"),
        (lambda: b"ab," * 40_000, "line 1 is too long"),
        (lambda: b'"a\n",' * 20, "line 1 is too long"),
        (lambda: workbook([["a" * 30_000] * 4]), "line 1 is too long"),
        (lambda: workbook([[1.5] * 16_000 + ["a"]]), "500 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_fill_memory_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read(content())
