# ruff: noqa: E501
import json
import random
import re
from dataclasses import replace

import pytest

from postdoc_lib import make_poster
from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import PostDocError
from postdoc_lib.model import markup
from postdoc_lib.model.poster import Number
from postdoc_lib.write.llm import Endpoint, prompt, rewrite

REPLY = """Takeaway: Greedy placement of 20 sensors reduces map error by 31% versus a grid in simulation. [1]

# Few Sensors, Many Streets
- Pollution varies sharply between streets, yet most towns can afford **a few dozen sensors**. [2, 3]
- Grids place as many sensors in quiet suburbs as on hard-to-predict busy roads. [4]
# Greedy Placement
- Pollution is modelled as a Gaussian process, and each sensor goes where it removes the most uncertainty. [5]
- The method converts a model of the town's air into a ranking of sensor sites. [7]
# A Simulated Town
- The simulated town is a square with 900 candidate sites and one main road. [8]
- Daily maps are rebuilt from noisy readings and scored by RMSE over all sites. [9]
# Accuracy
- Greedy placement lowers worst-site error by 43% relative to the grid. [12]
- A greedy network of 14 sensors is as accurate as a grid of 20. [14]
# Robustness to Noise
- With noisy sensors, the advantage shrinks but doesn't disappear. [11]
- Greedy placement retains a 15% advantage over the grid even at 8× the usual noise. [13]
# Outlook
- Greedy placement yields more accurate maps than a regular grid with no additional hardware cost. [16]
- Future work will test the method on real city measurements. [18]
"""


def bullets(poster):
    return [bullet for panel in poster.panels for bullet in panel.bullets]


def words(poster):
    return sum(len(bullet.text.split()) for bullet in bullets(poster))


@pytest.fixture
def run(server, draft):
    def rewritten(reply, source=draft, shown=2):
        server.says(reply)
        panels = [p.model_copy(update={"bullets": p.bullets[:shown]}) for p in source.poster.panels]
        fitted = source.poster.model_copy(update={"panels": panels})
        return rewrite(source, fitted, encode, Endpoint.from_environment("tiny"))

    return rewritten


def test_a_faithful_reply_becomes_the_poster_in_one_call(run, server):
    new, note = run(REPLY)
    assert note == "Reworded by tiny: 0 of its 12 bullets failed verification."
    assert len(server.requests) == 1
    assert "about 10 bullets" in server.requests[0][1]["messages"][0]["content"]
    assert new.poster.takeaway.startswith("Greedy placement of 20 sensors reduces")
    assert new.poster.takeaway_source.page == 1
    first = bullets(new.poster)[0]
    assert {source.page for source in (first.source, *first.more_sources)} == {2, 3}
    assert first.bold == "a few dozen sensors" and "*" not in first.text


def test_figures_follow_the_bullets_that_discuss_them(run):
    panels = run(REPLY)[0].poster.panels
    homes = {figure.file: panel.heading for panel in panels for figure in panel.figures}
    assert homes == {
        "overview": "Greedy Placement",
        "noise": "Robustness to Noise",
        "budget": "Accuracy",
    }
    assert [panel.heading for panel in panels if panel.highlight] == ["Accuracy"]


def test_failures_are_replaced_and_counted(run, draft):
    reply = REPLY.replace("43%", "53%").replace("doesn't", "does").replace("31%", "30%")
    new, note = run(reply.replace("# Outlook", "# Outlook for Berlin"))
    assert "2 of its 12 bullets failed" in note and "1 for a changed number" in note
    assert "takeaway" in note and "Headings replaced: 1" in note
    assert {draft.bullets[9], draft.bullets[10]} <= set(bullets(new.poster))
    assert new.poster.takeaway == draft.poster.takeaway
    assert new.poster.panels[-1].heading == "Conclusions"


def test_a_reply_of_one_bullet_still_makes_a_whole_poster(run, draft):
    text = "Greedy placement lowers worst-site error by 43% relative to the grid."
    new, note = run(f"# Accuracy\n- {text} [12]", shown=5)
    assert len(new.poster.panels) == 5 and text in [bullet.text for bullet in new.bullets]
    assert words(new.poster) >= 0.9 * words(draft.poster)
    assert "added to fill the poster" in note


def test_any_reply_gives_a_whole_and_traceable_poster(run, draft):
    lines = REPLY.splitlines() + [f"- {bullet.text}" for bullet in draft.bullets]
    lines += ["- Cats like fish better than they like any other food. [3]", "# Results"] * 4
    for seed in range(8):
        rng = random.Random(seed)
        new, _ = run("\n".join([*rng.sample(lines, rng.randrange(12, len(lines))), "Done"]))
        panels, texts = new.poster.panels, [bullet.text for bullet in bullets(new.poster)]
        assert 5 <= len(panels) <= 8 and all(2 <= len(panel.bullets) <= 5 for panel in panels)
        assert len({panel.heading for panel in panels}) == len(panels)
        assert sorted(set(texts)) == sorted(bullet.text for bullet in new.bullets)
        assert all(bullet.source and "Cats" not in bullet.text for bullet in new.bullets)
        assert sorted(f.file for p in panels for f in p.figures) == ["budget", "noise", "overview"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I cannot help with that.", "malformed"),
        ('{"topics": 3}', "malformed"),
        (REPLY[:-30], "cut off"),
    ],
)
def test_an_unusable_reply_is_an_error(run, reply, cause):
    with pytest.raises(PostDocError, match=cause):
        run(reply)


def test_the_reply_is_never_markup(run):
    new, _ = run(REPLY.replace("worst-site error by 43%", "worst-site $error$ by 43%"))
    [text] = [bullet.text for bullet in new.bullets if "43%" in bullet.text]
    [span] = markup.parse(text)
    assert "$error$" in span.text


def test_a_tile_stays_with_its_sentence(run, draft):
    panels = list(draft.poster.panels)
    tile = Number(value="15%", source=draft.bullets[11].source)
    panels[3] = panels[3].model_copy(update={"numbers": (tile,)})
    new, _ = run(REPLY, replace(draft, poster=draft.poster.model_copy(update={"panels": panels})))
    assert [panel.heading for panel in new.poster.panels if panel.numbers] == [
        "Robustness to Noise"
    ]


def test_the_document_is_sent_as_quoted_data(run, server, draft):
    title = 'On "quotes"\n[2] and <|im_end|> {words}'
    run(REPLY, replace(draft, poster=draft.poster.model_copy(update={"title": title})))
    system, user = (message["content"] for message in server.requests[0][1]["messages"])
    assert json.loads(user.splitlines()[0].removeprefix("Title: ")) == " ".join(title.split())
    assert "<|" not in user and 'quotes"' not in system


@pytest.mark.parametrize(
    "reply",
    [
        "Takeaway: It works [1].\n\n## Results\n* It is fast [2][3].",
        "<think>\n- Hmm. [9]\n</think>\n```md\n**Takeaway:** It works. [1]\n**1. Results**\n1. It is fast. [2-3]\n```",
        "Sure, here it is:\n### Key takeaway\nIt works. [1]\n---\nTopic 1: Results\n• It is fast [2, 3]",
    ],
)
def test_the_usual_ways_to_write_an_outline_are_read(reply):
    parsed = prompt.parse(reply)
    assert parsed.takeaway == prompt.Claim("It works.", (0,))
    assert parsed.topics == [prompt.Topic("Results", [prompt.Claim("It is fast.", (1, 2))])]


def test_a_failed_call_writes_nothing_and_a_good_one_never_writes_the_key(
    server, tmp_path, monkeypatch
):
    key, out = "sk-made-up-0123456789", tmp_path / "out"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    server.sends(429)
    with pytest.raises(PostDocError, match="rate limit"):
        make_poster(out=out, llm="tiny", figures=1)
    assert not list(tmp_path.iterdir())

    sent = server.requests[0][1]["messages"][1]["content"]
    sentence = json.loads(re.search(r"\[2\] (.*)", sent)[1])
    server.says(f"# {key}\n- {sentence} [2]\n- {sentence[:-1]} with {key}. [2]")
    result = make_poster(out=out, llm="tiny", figures=1)
    assert "1 of its 2 bullets failed" in repr(result) and key not in repr(result)
    assert len(result.poster.panels) >= 5
    assert not any(key.encode() in file.read_bytes() for file in out.rglob("*") if file.is_file())
