# ruff: noqa: E501
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from postdoc_lib.model.poster import Bullet, Draft, Panel, Picture, Poster, Source

# From the bundled sample. A sentence's number in the prompt is also its page here.
TAKEAWAY = (
    "In a simulated town, greedy placement of 20 sensors cuts map error by 31% compared with a "
    "regular grid."
)
PANELS = {
    "Motivation": """
        Most towns can afford only a few dozen air-quality sensors, yet residents want a map of every street.
        Air pollution can change sharply between one street and the next.
        A grid spends as many sensors on quiet suburbs as on busy roads, where pollution is hardest to predict.""",
    "Method": """
        Our method models pollution as a Gaussian process and adds one sensor at a time, always at the site that removes the most uncertainty from the whole map.
        We treat sensor placement as a search for the network that leaves the least uncertainty in the final map.
        Our method turns a model of the town’s air into a ranked list of sensor sites.""",
    "Study Design": """
        We simulate a square town with 900 candidate sites and one main road.
        We rebuild each day’s map from the noisy sensor readings and report the root mean squared error (RMSE) over all sites.
        We compare greedy placement with three baselines: random sites, a regular grid and an entropy rule.""",
    "Key Results": """
        The advantage shrinks, but does not vanish, when sensors are noisy.
        At the worst site in town, greedy placement reduces the error by 43% relative to the grid.
        Even with eight times the usual noise, greedy placement keeps an advantage of 15% over the grid.
        A greedy network of 14 sensors is already as accurate as a grid of 20.
        The entropy rule is less accurate than greedy placement over the whole town, but it does better at the single worst site.""",
    "Conclusions": """
        Greedy placement produces more accurate pollution maps than a regular grid at no extra hardware cost.
        Moving the sensors each season may lower the error by up to 5% if the wind is steady.
        In future work, we plan to test the method on measurements from a real city.""",
}
FIGURES = {
    "Method": (Picture(file="overview", caption="Overview of greedy placement."),),
    "Key Results": (
        Picture(file="noise", caption="Map error as sensor noise grows."),
        Picture(file="budget", caption="Accuracy of a network against its number of sensors."),
    ),
}


@pytest.fixture(scope="session")
def draft():
    pages = iter(range(2, 100))
    panels = [
        Panel(
            heading=heading,
            highlight=heading == "Key Results",
            bullets=[
                Bullet(text=text, source=Source(page=next(pages), quote=text))
                for text in map(str.strip, lines.strip().splitlines())
            ],
            figures=FIGURES.get(heading, ()),
        )
        for heading, lines in PANELS.items()
    ]
    poster = Poster(
        title="Fewer Sensors, Better Maps: Greedy Placement for Urban Air Monitoring",
        takeaway=TAKEAWAY,
        takeaway_source=Source(page=1, quote=TAKEAWAY),
        panels=panels,
    )
    bullets = tuple(bullet for panel in panels for bullet in panel.bullets)
    return Draft(poster, bullets, tuple(figure for panel in panels for figure in panel.figures))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.headers["Authorization"], body))
        if server.status is None:
            server.released.wait(5)
            return
        self.send_response(server.status)
        self.send_header("Content-Type", server.kind)
        self.end_headers()
        self.wfile.write(server.body.encode())

    def log_message(self, *_):
        pass


class Scripted(ThreadingHTTPServer):
    """Answers as it was last told to. With no status, it keeps the caller waiting."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.released = [], threading.Event()

    def sends(self, status, body="", kind="application/json"):
        self.status, self.body, self.kind = status, body, kind

    def says(self, text, ending="stop"):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": ending}
        self.sends(200, json.dumps({"choices": [choice]}))


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "POSTDOC_LLM")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def server(monkeypatch, no_real_settings):
    with Scripted() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.released.set()
        running.shutdown()
