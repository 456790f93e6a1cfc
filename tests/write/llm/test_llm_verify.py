import random
import re
from pathlib import Path

import pytest

from postdoc_lib.embed.minilm import encode
from postdoc_lib.write.llm.prompt import Claim
from postdoc_lib.write.llm.quantities import changes_a_number
from postdoc_lib.write.llm.verify import Fault, Verifier

LINES = Path(__file__).with_name("paraphrases.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def sentences(draft):
    return [draft.poster.takeaway, *(bullet.text for bullet in draft.bullets)]


@pytest.fixture(scope="module")
def verifier(sentences):
    return Verifier(sentences, encode)


@pytest.mark.parametrize(("verdict", "numbers", "text"), [line.split("|") for line in LINES[1:]])
def test_a_paraphrase_gets_its_verdict(verifier, verdict, numbers, text):
    claim = Claim(text, tuple(int(number) - 1 for number in numbers.split(",")))
    fault = verifier.fault(text, verifier.sources(claim))
    assert (fault.name if fault else "ok") == verdict


def test_any_changed_digit_is_caught(verifier, sentences):
    rng = random.Random(0)
    for at, text in enumerate(sentences):
        for digit in re.finditer(r"\d", text):
            other = rng.choice("123456789".replace(digit[0], ""))
            changed = text[: digit.start()] + other + text[digit.end() :]
            assert verifier.fault(changed, [at]) is Fault.NUMBER, changed


def test_a_negation_put_anywhere_is_caught(verifier, sentences):
    rng = random.Random(0)
    for at, text in enumerate(sentences):
        words = text.split()
        words.insert(rng.randrange(1, len(words)), rng.choice(["not", "never", "no"]))
        assert verifier.fault(" ".join(words), [at]), words


@pytest.mark.parametrize(
    ("source", "text", "changed"),
    [
        ("It holds 13,000 teams.", "It holds 13000 teams.", False),
        ("The error is 0.50.", "The error is .5.", False),
        ("It gains 3-5%.", "It gains 3% to 5%.", False),
        ("It is twice as fast.", "It is 2x as fast.", False),
        ("It has a million rows.", "It has 1 million rows.", False),
        ("The bias is -0.3.", "The bias is 0.3.", True),
        ("It takes 30 ms.", "It takes 30 seconds.", True),
        ("It scores 76.72%.", "It scores 76.7%.", True),
        ("It holds for p < 0.05.", "It holds for p > 0.05.", True),
        ("It rose from 10 to 20.", "It rose from 20 to 10.", True),
    ],
)
def test_numbers_are_compared_by_value_sign_and_unit(source, text, changed):
    assert changes_a_number(text, [source]) is changed


def test_sources_are_those_really_drawn_on(verifier, sentences):
    assert verifier.sources(Claim(sentences[7], (0, 7, 11))) == (7,)
    assert verifier.sources(Claim(sentences[7], (-1, 99))) == (7,)


@pytest.mark.parametrize(
    ("heading", "passes"),
    [
        ("Greedy Placement Cuts Error by 43%", True),
        ("Main Findings", True),
        ("Greedy Placement Cuts Error by 50%", False),
        ("Results in Paris", False),
        ("RMSE Results", False),
        ("Greedy Placement Does Not Reduce Error", False),
        ("Greedy Placement Increases Error", False),
        ("The Best Placement", False),
        ("<b>Results</b>", False),
        ("", False),
    ],
)
def test_headings_are_verified(verifier, heading, passes):
    assert verifier.supports_heading(heading, [11], "Key Results") is passes
