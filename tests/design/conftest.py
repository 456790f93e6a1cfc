import random

import pytest

from postdoc_lib import render
from postdoc_lib.model.poster import Bullet, Draft, Number, Panel, Picture, Poster, Source

WORDS = (  # noqa: SIM905
    "a an of the to in we by model sensor greedy placement uncertainty error grid map "
    "outperforms well-known state-of-the-art 31% (RMSE) measurements characterisation α≤0.5"
).split()


def sentence(rng, shortest, longest):
    return " ".join(rng.choices(WORDS, k=rng.randint(shortest, longest))).capitalize() + "."


def random_panel(rng, at, bullets, figures):
    texts = [sentence(rng, 8, 26) for _ in range(rng.randint(*bullets))]
    return Panel(
        heading=sentence(rng, 1, 4),
        highlight=at == 2,
        numbers=[
            Number(value=rng.choice(["31%", "0.002 ms", "2×"]), label=sentence(rng, 1, 10))
            for _ in range(rng.randint(0, 4) * (at == 2))
        ],
        bullets=[
            Bullet(text=text, bold=text[5:17], source=Source(page=rng.randint(1, 30), quote=text))
            for text in texts
        ],
        figures=[
            Picture(
                file=f"{at}-{number}.png",
                caption=sentence(rng, 3, 18),
                label=rng.choice(["Figure 1", "Table 2", ""]),
                kind=rng.choice(["figure", "figure", "table"]),
                min_width=rng.choice([None, rng.uniform(3, 16)]),
            )
            for number in range(rng.randint(*figures))
        ],
    )


@pytest.fixture(scope="session")
def measure():
    return render.Typesetter()


@pytest.fixture(scope="session")
def random_draft():
    """Gives a seeded draft and the aspects of its pictures."""

    def make(seed, panels=(5, 8), bullets=(2, 7), figures=(0, 2), max_words=None, **fields):
        rng = random.Random(seed)
        made = [random_panel(rng, at, bullets, figures) for at in range(rng.randint(*panels))]
        usual = {
            "title": sentence(rng, 3, 20),
            "authors": ["Ada Sample"] * rng.randint(0, 12),
            "affiliations": ["University of Nowhere"] * rng.randint(0, 4),
            "takeaway": rng.choice(["", sentence(rng, 8, 30)]),
            "logos": [f"logo-{at}.png" for at in range(rng.randint(0, 3))],
            "url": rng.choice(["", "https://example.org"]),
            "panels": made,
        }
        poster = Poster(**usual | fields)
        # As the writer does, rank two bullets of each panel ahead of the rest.
        shuffled = [rng.sample(panel.bullets, len(panel.bullets)) for panel in made]
        tiers = [(min(at, 2), rng.random(), b) for some in shuffled for at, b in enumerate(some)]
        pictures = [picture for panel in made for picture in panel.figures]
        rng.shuffle(pictures)
        files = [*poster.logos, *(picture.file for picture in pictures)]
        aspects = {file: 2 ** rng.uniform(-0.7, 2.4) for file in files}
        ranked = tuple(bullet for *_, bullet in sorted(tiers))
        return Draft(poster, ranked, tuple(pictures), max_words), aspects

    return make
