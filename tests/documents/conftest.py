"""The sample paper in every format that has no pages."""

import subprocess

import pypandoc
import pytest
from PIL import Image

from postdoc_lib import SAMPLE
from postdoc_lib.read import read_pdf

TARGETS = {"docx": "docx", "html": "html", "tex": "latex", "xml": "jats_articleauthoring"}
FLOATS = """
As Figure 1 shows, the error falls with every sensor, and Table 1 gives its size.

![Map error against the number of sensors.](plot.png)

| Placement | Error in m^2^ |
|-----------|---------------|
| Greedy    | $0.31\\sigma$ |
| Random    | 0.45          |

: Error of each placement.

"""


@pytest.fixture(scope="session")
def paper():
    return read_pdf(SAMPLE)


@pytest.fixture(scope="session")
def written(paper, tmp_path_factory):
    """A file for each suffix."""
    folder = tmp_path_factory.mktemp("formats")
    Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 30).save(folder / "plot.png")
    markdown, text = "", f"{paper.title}\n\n{', '.join(paper.authors)}\n\n"
    for section, role in zip(paper.sections, paper.roles, strict=True):
        prose = " ".join(one.text for one in section.sentences if not one.has_math)
        floats = FLOATS if role == "results" and FLOATS not in markdown else ""
        markdown += f"{'#' * section.level} {section.heading}\n\n{prose}\n\n{floats}"
        text += f"{section.heading}\n\n{prose}\n\n"
    header = f"---\ntitle: '{paper.title}'\nauthor: {list(paper.authors)}\n---\n\n"
    (folder / "paper.md").write_text(header + markdown, encoding="utf-8")
    (folder / "paper.txt").write_text(text, encoding="utf-8")
    for suffix, target in TARGETS.items():
        command = [pypandoc.get_pandoc_path(), "-s", "paper.md", "-t", target, "--mathml"]
        subprocess.run([*command, "-o", f"paper.{suffix}"], cwd=folder, check=True)
    return {path.suffix[1:]: path for path in folder.glob("paper.*")}


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
