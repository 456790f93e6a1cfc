import pytest

from postdoc_lib import SAMPLE
from postdoc_lib.pipeline.alignment import align_deck


@pytest.fixture(scope="session")
def talk(tmp_path_factory):
    """The bundled talk, aligned to the bundled paper."""
    return align_deck(SAMPLE, SAMPLE.with_name("slides.pdf"), tmp_path_factory.mktemp("talk"))
