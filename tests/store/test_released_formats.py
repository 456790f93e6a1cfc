"""Files as released. Never edit them: every later release must open them whole."""

from pathlib import Path

import pytest
import yaml

from postdoc_lib.store.poster_file import load_content


def holds(loaded, stored):
    if isinstance(stored, dict):
        fields = loaded if isinstance(loaded, dict) else vars(loaded)
        return all(holds(fields[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(loaded, stored, strict=True))
    return loaded == stored


@pytest.mark.parametrize("name", ["poster.yaml", "slides.yaml"])
def test_format_1_opens_whole(name):
    path = Path(__file__).with_name("format_1") / name
    assert holds(load_content(path), yaml.safe_load(path.read_bytes()))
