"""A kept result never outlives a change to what produced it."""

import shutil

import pytest

from postdoc_lib.study.cache import cached, code, digest


def test_a_result_is_kept_until_an_argument_a_file_a_variable_or_the_code_changes(tmp_path, capsys):
    file, scope = tmp_path / "input.txt", {"cached": cached, "rate": 1, "__name__": "notebook"}
    source = "@cached\ndef f(path, n):\n    print('ran')\n    return path.read_text(), n * rate"

    def runs(n=1):
        scope["f"](file, n)
        return capsys.readouterr().out == "ran\n"

    exec(source, scope)
    file.write_text("a")
    assert [runs(), runs(), runs(2)] == [True, False, True]
    file.write_text("b")
    assert runs()
    scope["rate"] = 2
    assert runs()
    exec(source.replace("n * rate", "n + rate"), scope)
    assert [runs(), runs()] == [True, False]


def test_what_cannot_be_told_apart_is_refused_as_a_key():
    with pytest.raises(TypeError, match="cannot be part of a key"):
        digest(object())


@pytest.mark.parametrize(
    ("file", "addition", "counts"),
    [
        ("model/words.py", "\nLIMIT = 1\n", True),
        ("write/merit/judge.json", " ", True),
        ("model/words.py", "\n# A comment.\n", False),
        ("cli.py", "\nLIMIT = 1\n", False),
    ],
)
def test_code_counts_with_all_that_it_reaches(tmp_path, monkeypatch, file, addition, counts):
    library = tmp_path / "postdoc_lib"
    shutil.copytree(code.LIBRARY, library, ignore=shutil.ignore_patterns("__pycache__", "study"))
    monkeypatch.setattr(code, "LIBRARY", library)

    def fresh():
        code._source.cache_clear()
        return code.code_digest.__wrapped__("write/merit/statements.py")

    before = fresh()
    with (library / file).open("a") as changed:
        changed.write(addition)
    assert (fresh() != before) == counts
