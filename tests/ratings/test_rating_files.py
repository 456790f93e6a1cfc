import pytest
from openpyxl import Workbook

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.ratings.collect import read_ratings
from postdoc_lib.study.ratings.packet import Identity, Key
from postdoc_lib.study.ratings.synthetic import synthetic_study

KEY = Key(
    posters={
        "BBBBB": Identity(system="ours", document="paper", seconds=1),
        "CCCCC": Identity(system="theirs", document="paper", seconds=9),
    }
)
HEADER = "format,rater,poster,coverage,duplication,ordering,images,template,run time\n"
FIRST, SECOND = "1,R1,BBBBB,5,4,3,2,1,5\n", "1,R1,CCCCC,1,2,3,4,5,1\n"
CLEAN = HEADER + FIRST + SECOND
SCORES = [5, 4, 3, 2, 1, 5, 1, 2, 3, 4, 5, 1]


def read(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    return read_ratings([tmp_path / "r.csv"], KEY, **options)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("sep=;\nNotes de Zoé\n\n" + CLEAN.replace(",", ";").replace(";4;", ";4,0;"), "cp1252"),
        (HEADER.upper().replace(" ", "_") + SECOND.lower() + ",,,\n" + FIRST, "utf-8"),
        (CLEAN.replace(",", " , ") + "Done on the train\n", "utf-8"),
        (HEADER + FIRST + HEADER + SECOND, "utf-8"),
    ],
)
def test_csv_as_people_save_it(tmp_path, text, encoding):
    found = read(tmp_path, text, encoding)
    assert list(found["score"]) == SCORES
    assert list(found["system"]) == ["ours"] * 6 + ["theirs"] * 6


def test_a_workbook_with_a_cover_sheet_and_moved_columns(tmp_path):
    book = Workbook()
    book.active["A1"] = "My notes"
    sheet = book.create_sheet()
    sheet.append([])
    for line in CLEAN.splitlines():
        sheet.append([None, *(float(x) if x.isdigit() else x for x in line.split(",")[::-1])])
    book.save(tmp_path / "r.xlsx")
    assert list(read_ratings([tmp_path / "r.xlsx"], KEY)["score"]) == SCORES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + FIRST, r"row 4: R1 already rated BBBBB in .*row 2"),
        ("Title\n\n" + CLEAN.replace(",5,4,", ",6,4,"), "row 4: coverage is '6', not a whole"),
        (CLEAN.replace(",5,4,", ",4.5,4,"), "row 2: coverage is '4.5'"),
        (CLEAN.replace(",5,4,", ",good,4,"), "row 2: coverage is 'good'"),
        (CLEAN.replace(",5,1\n", ",,1\n"), "row 3: no rating for template"),
        (HEADER + FIRST, "row 2: R1's rows end without poster CCCCC"),
        (CLEAN.replace("CCCCC", "DDDDD"), "row 3: poster 'DDDDD' is not in this packet"),
        (CLEAN.replace("R1,C", ",C"), "row 3: has ratings but no rater"),
        (CLEAN.replace("1,R1", "2,R1"), "row 2: format is '2'"),
        (CLEAN.replace("images", "coverage"), "row 1: needs one column 'coverage', and has 2"),
        (HEADER, "no rows"),
        ("", "no row names the columns"),
        ("PK\x03\x04 cut off", "save it as XLSX or CSV"),
    ],
)
def test_a_fault_is_named_with_its_row(tmp_path, text, message):
    with pytest.raises(PostDocError, match=rf"r\.csv.*{message}"):
        read(tmp_path, text)


def test_gaps_can_be_allowed(tmp_path):
    found = read(tmp_path, HEADER + "1,R1,BBBBB,5,n/a,,,,\n", allow_missing=True)
    assert found.values.tolist() == [["R1", "paper", "ours", "coverage", 5]]


def test_any_number_of_files(tmp_path):
    key, tables = synthetic_study({"good": 4, "bad": 2}, raters=4, documents=3)
    for at, table in enumerate(tables):
        table.to_csv(tmp_path / f"{at}.csv", index=False)
    found = read_ratings(sorted(tmp_path.iterdir()), key)
    assert len(found) == 4 * 3 * 2 * 6
    assert found["rater"].str.startswith("SYNTHETIC").all()
    means = found.groupby("system")["score"].mean()
    assert means["good"] > means["bad"] + 1
