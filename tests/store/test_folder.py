import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.store.folder import staged


def write(folder, force=False, **files):
    with staged(folder, force) as stage:
        for name, text in files.items():
            (stage / name).write_text(text)


def test_our_own_files_are_replaced(tmp_path):
    write(tmp_path, a="1")
    write(tmp_path, a="2")
    assert (tmp_path / "a").read_text() == "2"


@pytest.mark.parametrize("name", ["b", "c"])
def test_an_edited_or_foreign_file_stops_the_whole_write(tmp_path, name):
    write(tmp_path, a="1", b="1")
    (tmp_path / name).write_text("mine")
    with pytest.raises(PostDocError, match="--force"):
        write(tmp_path, a="2", b="2", c="2")
    assert [(tmp_path / one).read_text() for one in ("a", name)] == ["1", "mine"]
    write(tmp_path, force=True, a="2", b="2", c="2")
    assert (tmp_path / name).read_text() == "2"


def test_an_interruption_leaves_nothing_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "new" / "out", False) as stage:
        (stage / "a").write_text("half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())
