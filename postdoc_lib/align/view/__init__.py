"""One self-contained page: the paper's sections, the slides, and the paper's text."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from postdoc_lib.align.report import left_out, slides_of_parts, verdict
from postdoc_lib.model.alignment import Alignment, Match, Paper, Part, Passage
from postdoc_lib.model.deck import Deck, Slide

_HERE = Path(__file__).parent
_DOUBTFUL = 0.5


def as_html(paper: Paper, deck: Deck, alignment: Alignment) -> str:
    page, style, script = (
        (_HERE / f"page.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    slides, omitted = slides_of_parts(paper, alignment), set(left_out(paper, alignment))
    return Template(page).substitute(
        title=escape(paper.passages[0].sentences[0]),
        verdict=escape(verdict(alignment)),
        mood="related" if alignment.is_related else "foreign",
        omitted=len(omitted),
        sections="".join(
            _section(at, part, slides[at], at in omitted) for at, part in enumerate(paper.parts)
        ),
        slides="".join(
            _slide(number, slide, match, paper)
            for number, (slide, match) in enumerate(zip(deck, alignment.matches, strict=True), 1)
        ),
        paper=_text(paper),
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def in_frame(html: str) -> str:
    """For a notebook, whose styles and the page's must not meet."""
    return (
        f'<iframe sandbox="allow-scripts" title="Slides aligned to the paper" '
        f'style="width: 100%; height: 640px; border: 1px solid #ccc" srcdoc="{escape(html)}">'
        "</iframe>"
    )


def _section(at: int, part: Part, slides: list[int], omitted: bool) -> str:
    return (
        f'<button class="section{" omitted" * omitted}" data-part="{at}" '
        f'data-slides="{" ".join(map(str, slides))}" style="--level: {min(part.level, 4)}">'
        f"<span>{escape(part.name)}</span>"
        f"<small>{'left out' if omitted else len(slides) or ''}</small></button>"
    )


def _slide(number: int, slide: Slide, match: Match, paper: Paper) -> str:
    if match.passage is None:
        target, state, where = "", "unaligned", "Unaligned"
    else:
        passage = paper.passages[match.passage]
        target = f' data-passage="{match.passage}" data-part="{passage.part}"'
        state = "doubtful" if match.confidence < _DOUBTFUL else "aligned"
        where = paper.parts[passage.part].name + f", p. {passage.page}" * bool(passage.page)
    kind = "" if match.kind == "content" else f"{match.kind} · "
    words = f"<b>{escape(slide.title)}</b>" + "<br>".join(map(escape, slide.lines))
    return (
        f'<button class="slide {state}" data-number="{number}"{target}>'
        + (_image(slide.image, slide.text) or f'<span class="words">{words}</span>')
        + f'<span class="label"><b>Slide {number}</b><span>{escape(where)}</span>'
        f"<small>{kind}{match.confidence:.0%}</small></span></button>"
    )


def _text(paper: Paper) -> str:
    html = []
    for at, passages in groupby(enumerate(paper.passages), lambda pair: pair[1].part):
        part = paper.parts[at]
        tag = f"h{min(part.level + 1, 4)}"
        html.append(f'<section id="part-{at}">')
        for position, (number, passage) in enumerate(passages):
            heading = f"<{tag}>{escape(part.name)}</{tag}>" if at and not position else ""
            if heading and passage.text == part.heading:  # a heading with no text of its own
                html.append(_passage(number, passage, heading))
            else:
                body = f"{_image(passage.image, passage.label)}<p>{escape(passage.text)}</p>"
                html.append(heading + _passage(number, passage, body))
        html.append("</section>")
    return "".join(html)


def _passage(number: int, passage: Passage, body: str) -> str:
    return (
        f'<div class="passage{" figure" * bool(passage.label)}" id="passage-{number}">'
        + f"<small>p. {passage.page}</small>" * bool(passage.page)
        + f"{body}</div>"
    )


def _image(jpeg: bytes, text: str) -> str:
    data = b64encode(jpeg).decode()
    return data and f'<img src="data:image/jpeg;base64,{data}" alt="{escape(text)}">'
