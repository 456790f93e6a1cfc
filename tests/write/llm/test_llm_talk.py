from postdoc_lib import SAMPLE, make_slides
from postdoc_lib.embed.minilm import encode
from postdoc_lib.model.talk import Slide, Talk
from postdoc_lib.write.llm import Endpoint
from postdoc_lib.write.llm.talk import reword_talk


def test_only_verified_bullets_change_and_no_slide_moves(draft, server):
    slides = [Slide(title=panel.heading, bullets=panel.bullets) for panel in draft.poster.panels]
    talk = Talk(title=draft.poster.title, slides=[Slide(kind="title"), *slides])
    server.says(
        "# Anything\n"
        "- Most towns can afford only a few dozen air-quality sensors. [2]\n"
        "- We simulate a square town with 5000 candidate sites and one main road. [8]\n"
    )
    merits = dict.fromkeys(draft.bullets, 1.0)
    new, new_merits, note = reword_talk(talk, merits, encode, Endpoint.from_environment("model"))
    first = new.slides[1].bullets[0]
    assert first.text == "Most towns can afford only a few dozen air-quality sensors."
    assert first.source == slides[0].bullets[0].source
    assert new_merits[first] == 1.0
    assert new.slides[2:] == talk.slides[2:]
    assert "1 of 17 bullets; 1 of its 2 failed" in note


def test_a_reply_that_invents_leaves_the_deck_in_the_papers_words(server, tmp_path):
    server.says("# Results\n- Unicorns cut the price of 77 sensors in Paris by half. [3]")
    made = make_slides(SAMPLE, tmp_path, slides=5, llm="model")
    assert "1 of its 1 failed" in made.notes[0]
    assert "Unicorns" not in made.yaml.read_text(encoding="utf-8")
