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
