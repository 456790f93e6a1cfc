from dataclasses import replace

import pytest

from postdoc_lib import SAMPLE, read_document
from postdoc_lib.embed import embed
from postdoc_lib.model.document import Document, Section, Sentence
from postdoc_lib.model.markup import plain
from postdoc_lib.pipeline.talk import draft_talk
from postdoc_lib.write.merit.statements import Part, Statement
from postdoc_lib.write.talk.casing import SentenceCase
from postdoc_lib.write.talk.material import sequel


@pytest.fixture(scope="module")
def embedded():
    return embed(read_document(SAMPLE))


@pytest.mark.parametrize("count", [4, 5, 8, 15, 24, 25, 30, 40])
def test_a_talk_has_the_slides_asked_for_and_says_nothing_twice(embedded, count):
    slides = draft_talk(embedded, count)[0].slides
    assert len(slides) == count
    assert [one.kind for one in (*slides[:2], slides[-1])] == ["title", "outline", "conclusion"]
    content = [one for one in slides if one.kind == "content"]
    assert all(one.bullets or one.figures for one in content)
    assert max(len(one.bullets) for one in slides) <= 5
    for said in (
        [one.title for one in content],
        [bullet.text for one in slides[2:] for bullet in one.bullets],
        [figure.label for one in slides for figure in one.figures],
    ):
        assert len(said) == len(set(said))


def test_every_bullet_is_words_of_a_sentence_on_its_page(embedded):
    pages = {one.text: one.page for one in embedded.document.sentences}
    pages |= {figure.caption: figure.page for figure in embedded.document.figures}
    for slide in draft_talk(embedded, 15)[0].slides[2:]:
        for bullet in slide.bullets:
            quote = bullet.source.quote
            assert bullet.source.page in [page for text, page in pages.items() if quote in text]
            assert all(
                word.strip(".,").lower() in quote.lower() for word in plain(bullet.text).split()
            )


def test_a_figure_stands_with_the_text_about_it(embedded):
    slides = draft_talk(embedded, 15)[0].slides
    (noise,) = [one for one in slides if any(f.label == "Figure 5" for f in one.figures)]
    assert noise.bullets
    assert all("nois" in one.text for one in noise.bullets)


def test_a_paper_without_headings_still_makes_a_talk(embedded):
    document = embedded.document
    flat = replace(document, sections=(Section("", document.sentences),))
    assert len(draft_talk(replace(embedded, document=flat), 10)[0].slides) == 10


def test_a_paper_is_not_stretched_past_what_it_says(embedded):
    assert 40 <= len(draft_talk(embedded, 120)[0].slides) < 70


def document_of(*texts):
    return Document("Title", (Section("Method", tuple(map(Sentence, texts))),))


@pytest.mark.parametrize(
    ("heading", "cased"),
    [
        ("Labour Markets in the United States", "Labour markets in the United States"),
        ("—PHASE DIAGRAMS OF THE DMP MODEL", "Phase diagrams of the DMP model"),
        ("The Markov Property", "The Markov property"),
    ],
)
def test_headings_keep_only_the_capitals_of_names(heading, cased):
    paper = document_of("In the United States, two states fit the DMP model and a Markov chain.")
    assert SentenceCase(paper)(heading) == cased


@pytest.mark.parametrize(
    ("after", "follows"),
    [
        ("These errors grow quickly with the size of the town.", True),
        ("These errors are listed in Table 2 for every town.", False),
    ],
)
def test_a_sentence_that_refers_back_may_follow_its_context(after, follows):
    first = "A regular grid makes large errors near busy roads."
    statement = Statement(0, 0, first, None, Part.METHOD, 1.0)
    assert bool(sequel(statement, document_of(first, after))) is follows
