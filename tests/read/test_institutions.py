import pytest

from postdoc_lib.read.front.institutions import institutions_in


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("University of Milano - Bicocca", "University of Milano Bicocca"),
        ("University of California, Dept. of EECS, Davis", "University of California, Davis"),
    ],
)
def test_a_university_keeps_what_tells_it_from_its_namesakes(address, name):
    assert institutions_in(address, under_a_name=False) == [name]
