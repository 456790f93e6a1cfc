import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook
from PIL import Image

from postdoc_lib import SAMPLE
from postdoc_lib.errors import PostDocError
from postdoc_lib.study.ratings.collect import rating_files, read_ratings
from postdoc_lib.study.ratings.entries import Entry, run_systems
from postdoc_lib.study.ratings.form import RatingForm
from postdoc_lib.study.ratings.packet import build_packet, load_key, orders
from postdoc_lib.study.ratings.questions import ON_THE_POSTER, ON_THE_TIME
from postdoc_lib.study.ratings.tasks import load_assignment


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posters")
    picture = Image.new("RGB", (80, 10), "red")
    picture.save(folder / "falcon.pdf", producer="falcon")
    picture.save(folder / "osprey.jpg", comment="osprey")
    return [
        Entry("falcon", "paper", SAMPLE, folder / "falcon.pdf", 1.5),
        Entry("osprey", "paper", SAMPLE, folder / "osprey.jpg", 40),
    ]


@pytest.fixture
def packet(entries, tmp_path):
    build_packet(entries, tmp_path / "packet", raters=2)
    return tmp_path / "packet"


def test_nothing_that_a_rater_gets_names_a_system(packet):
    for path in (packet / "raters").rglob("*.*"):
        held = path.name.encode() + path.read_bytes()
        assert b"falcon" not in held and b"osprey" not in held
    assert len({Image.open(path).size for path in packet.glob("raters/*/posters/*")}) == 1


def test_the_seed_decides_the_codes(entries, packet, tmp_path):
    assert build_packet(entries, tmp_path / "again", raters=2) == load_key(packet)
    assert build_packet(entries, tmp_path / "other", raters=2, seed=1) != load_key(packet)


@pytest.mark.parametrize("seed", range(5))
def test_every_system_takes_every_place_equally_often(seed):
    entries = [Entry(s, d, Path(), Path(), 1) for s in "abc" for d in "vwxyz"]
    found = orders(entries, 3, seed)
    assert found == orders(entries[::-1], 3, seed) != orders(entries, 3, seed + 1)
    assert all(Counter(order) == Counter(entries) for order in found)
    places = Counter((at % 3, entry.system) for order in found for at, entry in enumerate(order))
    assert set(places.values()) == {5}


def test_a_packet_is_never_replaced_and_never_lopsided(entries, packet, tmp_path):
    with pytest.raises(PostDocError, match="holds a packet"):
        build_packet(entries, packet)
    with pytest.raises(PostDocError, match="has 0 posters by osprey"):
        build_packet([*entries, Entry("falcon", "more", SAMPLE, Path(), 1)], tmp_path / "new")


def test_the_form_saves_each_answer_shows_the_time_last_and_resumes(packet):
    folder = packet / "raters" / "R1"
    first = load_assignment(folder).tasks[0]
    form = RatingForm(folder)
    for count, question in enumerate(ON_THE_POSTER, 1):
        assert form.time.value == ""
        form.scales[question][3].click()
        assert len(read_ratings(rating_files(packet), load_key(packet), True)) == count
    assert first.time in form.time.value
    form.scales[ON_THE_TIME][0].click()

    resumed = RatingForm(folder)
    assert "Poster 2 of 2" in resumed.heading.value
    assert resumed.time.value == ""
    found = read_ratings(rating_files(packet), load_key(packet), allow_missing=True)
    assert list(found["score"]) == [4, 4, 4, 4, 4, 1]
    assert set(found["system"]) == {load_key(packet).posters[first.poster].system}


def test_a_filled_in_spreadsheet_comes_back_unblinded(packet):
    key, returned = load_key(packet), packet / "returned" / "from a rater.xlsx"
    assert rating_files(packet) == []
    shutil.copy(packet / "raters" / "R2" / "ratings.xlsx", returned)
    book = load_workbook(returned)
    for row in (5, 6):
        system = key.posters[book.active[f"B{row}"].value].system
        for column in "CDEFGI":
            book.active[f"{column}{row}"] = 5 if system == "falcon" else 2
    book.save(returned)
    found = read_ratings(rating_files(packet), key)
    assert found.groupby("system")["score"].mean().to_dict() == {"falcon": 5, "osprey": 2}


def test_any_command_is_a_system(tmp_path):
    copy = [sys.executable, "-c", "import shutil, sys; shutil.copy(*sys.argv[1:])"]
    commands = {"copy": [*copy, "{paper}", "{out}/poster.pdf"], "broken": copy}
    made = run_systems(commands, {"paper": SAMPLE}, tmp_path)
    assert next(made).poster.read_bytes() == SAMPLE.read_bytes()
    with pytest.raises(PostDocError, match="broken failed: TypeError"):
        next(made)
