import pytest

from postdoc_lib import SAMPLE
from postdoc_lib.editor.opening import open_session
from postdoc_lib.editor.saving import SaveFile
from postdoc_lib.editor.session import Session


@pytest.fixture(scope="package")
def first_session(tmp_path_factory):
    return open_session(SAMPLE, tmp_path_factory.mktemp("first"))


@pytest.fixture
def session(first_session, tmp_path, monkeypatch):
    """A new session on the sample, which is read only once."""
    monkeypatch.chdir(tmp_path)
    paper, assets = first_session.paper, first_session.assets
    monkeypatch.setattr("postdoc_lib.editor.paper.embed", lambda _: paper.embedded)
    file = SaveFile(tmp_path / "paper-poster" / "poster.yaml", assets)
    made = Session(first_session.state, paper, assets, file)
    made.page = first_session.page
    return made
