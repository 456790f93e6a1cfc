import hashlib
import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.study import registry


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A registry of one file, and the folder from which a local server offers it."""
    folder = tmp_path / "served"
    (folder / "set").mkdir(parents=True)
    (folder / "set/a.txt").write_bytes(b"right")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/set/a.txt"
    listed = tmp_path / "registry.csv"
    listed.write_text(f"file,sha256,url\nset/a.txt,{hashlib.sha256(b'right').hexdigest()},{url}\n")
    monkeypatch.setattr(registry, "REGISTRY", listed)
    monkeypatch.setattr(registry, "DOWNLOADS", tmp_path / "downloads")
    monkeypatch.delenv("POSTDOC_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield folder
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(served):
    assert registry.fetch("set/a.txt").read_bytes() == b"right"
    (served / "set/a.txt").unlink()
    assert registry.fetch("set/a.txt").read_bytes() == b"right"


def test_a_mirror_is_read_in_place(served, monkeypatch):
    monkeypatch.setenv("POSTDOC_DATA", str(served))
    assert registry.fetch("set/a.txt") == served / "set/a.txt"


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_text("no")])
def test_a_missing_or_altered_file_is_named_with_the_way_out(served, monkeypatch, mirror, damage):
    if mirror:
        monkeypatch.setenv("POSTDOC_DATA", str(served))
    damage(served / "set/a.txt")
    with pytest.raises(PostDocError, match=r"^[^\n]*set/a\.txt: [^\n]*--quick[^\n]*$"):
        registry.fetch("set/a.txt")


def test_an_unlisted_file_is_refused(served):
    with pytest.raises(PostDocError, match="not listed"):
        registry.fetch("../registry.csv")


def test_every_shipped_entry_is_pinned():
    for entry in registry._entries(registry.REGISTRY).values():
        assert re.fullmatch(r"[0-9a-f]{64}", entry["sha256"])
        assert re.match(r"https://.*/[0-9a-f]{40}/", entry["url"])
