import random

import pytest

from postdoc_lib.model.markup import Span, escape, parse


@pytest.mark.parametrize(
    "text",
    ["$5 and $10", "ILAO* and A*", "p < 0.01** or 0.05**", "C:\\data\\new", "$1-$2", "a $ b"],
)
def test_ordinary_text_is_not_markup(text):
    assert parse(text) == [Span(text)]
    assert escape(text) == text


def test_bold_and_maths():
    assert parse(r"a **b $x^*$** $\alpha$ \$c$") == [
        Span("a "),
        Span("b ", bold=True),
        Span("x^*", bold=True, maths=True),
        Span(" "),
        Span(r"\alpha", maths=True),
        Span(" $c$"),
    ]


def test_escaped_text_parses_to_itself():
    rng = random.Random(0)
    for _ in range(5000):
        text = "".join(rng.choices(["$", "*", "**", "\\", " ", "a", "1"], k=rng.randint(1, 10)))
        assert parse(escape(text)) == [Span(text)]
