"""The `postdoc` command."""

import gc
import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import postdoc_lib
from postdoc_lib.errors import PostDocError
from postdoc_lib.pipeline.workers import forked_helper

app = typer.Typer(
    help="Turn a paper into a print-ready poster.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Paper = Annotated[
    Path, Argument(metavar="DOC", help="PDF, DOCX, Markdown, HTML, LaTeX, JATS or text.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[bool, Option("--force", help="Overwrite files that were edited.")]
Selector = Annotated[str, Option(help="default, published, lexrank, lead or random.")]


@app.command()
def poster(
    documents: Annotated[
        list[Path] | None,
        Argument(metavar="[DOC]...", help="Documents or folders; none for the sample."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder to write; NAME-poster if not given.")
    ] = None,
    size: Annotated[str, Option(help="Inches wide x high, 120x90cm, A0, A1-landscape.")] = "48x36",
    theme: Annotated[str, Option(help="cards, minimal, dark, billboard, classic or a file.")] = "",
    accent: Annotated[str, Option(help="A hex colour, or 'logo' for the first logo's.")] = "",
    font: Annotated[str, Option(help="The family of the title and headings.")] = "",
    words: Annotated[int | None, Option(help="At most this many words of bullets.")] = None,
    figures: Annotated[int | None, Option(help="At most this many figures and tables.")] = None,
    logo: Annotated[list[Path] | None, Option(help="A logo file; repeat for more.")] = None,
    url: Annotated[str, Option(help="A link to print as a QR code.")] = "",
    selector: Selector = "default",
    llm: Annotated[str, Option(metavar="MODEL", help="Reword with a language model.")] = "",
    force: Force = False,
    scheduler: Annotated[str, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = "",
) -> None:
    """Make poster.pdf, poster.pptx, poster.png and poster.yaml from a paper."""
    options: dict[str, Any] = {"size": size, "theme": theme, "accent": accent, "font": font}
    options |= {"words": words, "figures": figures, "logos": tuple(logo or ()), "url": url}
    options |= {"selector": selector, "llm": llm, "force": force}
    given = documents or [postdoc_lib.SAMPLE]
    if len(set(given)) == 1 and not scheduler and not _is_collection(given[0]):
        with forked_helper() as helper:
            print(postdoc_lib.make_poster(given[0], out, helper=helper, **options))
        return
    batch = postdoc_lib.make_posters(given, out or "posters", scheduler=scheduler, **options)
    print(batch)
    for failure in batch.failures:
        _report(failure)
    if batch.failures:
        raise typer.Exit(2)


@app.command()
def slides(
    document: Annotated[
        Path | None, Argument(metavar="[DOC]", help="A document; none for the sample.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder to write; NAME-slides if not given.")
    ] = None,
    slides: Annotated[int | None, Option(help="How many in all; up to 15 if not given.")] = None,
    minutes: Annotated[float | None, Option(help="The talk's length, at a slide a minute.")] = None,
    theme: Annotated[str, Option(help="cards, minimal, dark, billboard, classic or a file.")] = "",
    template: Annotated[Path | None, Option(help="A .pptx or .potx to put the slides in.")] = None,
    llm: Annotated[str, Option(metavar="MODEL", help="Reword with a language model.")] = "",
    force: Force = False,
) -> None:
    """Make slides.pptx, slides.pdf and slides.yaml from a paper."""
    make = partial(postdoc_lib.make_slides, theme=theme, template=template, llm=llm, force=force)
    paper = document or postdoc_lib.SAMPLE
    with forked_helper() as helper:
        print(make(paper, out, slides=slides, minutes=minutes, helper=helper))


@app.command()
def render(file: Annotated[Path, Argument(help="A YAML file.")], force: Force = False) -> None:
    """Render an edited poster.yaml or slides.yaml again, beside the file."""
    print(postdoc_lib.render_file(file, force=force))


@app.command()
def align(
    document: Paper,
    deck: Annotated[Path, Argument(help="Its slides: PDF, PPTX or PPT.")],
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder to write; DECK-alignment if not given.")
    ] = None,
    force: Force = False,
) -> None:
    """Match each slide to a section of its paper: alignment.csv and alignment.html."""
    with forked_helper() as helper:
        print(postdoc_lib.align_deck(document, deck, out, force=force, helper=helper))


@app.command()
def read(document: Paper, as_json: AsJson = False) -> None:
    """Print a paper's title, authors, sections, sentences and figures."""
    with forked_helper() as helper:
        reading = postdoc_lib.read_document(document, helper=helper)
    print(json.dumps(reading.as_dict(), indent=2) if as_json else reading)


@app.command()
def summarize(
    document: Paper,
    words: Annotated[int, Option(help="At most this many words.")] = 400,
    figures: Annotated[int, Option(help="At most this many figures and tables.")] = 4,
    selector: Selector = "default",
    as_json: AsJson = False,
) -> None:
    """Print the selected sentences and figures, before any rewriting."""
    with forked_helper() as helper:
        summary = postdoc_lib.summarize(document, words, figures, selector, helper=helper)
    print(json.dumps(summary.as_dict(), indent=2) if as_json else summary)


def main() -> None:
    # The hub logs every retry of a failed download; the error that follows says it in one line.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Our matrices are small, and idle BLAS threads spin on the cores that other stages need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # A short run makes many objects and few cycles.
    try:
        app()
    except PostDocError as error:
        _report(error)
        sys.exit(2)
    finally:
        gc.freeze()  # Spares a last pass over every object on the way out.


def _is_collection(path: Path) -> bool:
    if not path.is_dir():  # Spares loading the reader.
        return False
    from postdoc_lib.pipeline.collection import is_collection

    return is_collection(path)


def _report(problem: object) -> None:
    print("postdoc:", *str(problem).splitlines(), file=sys.stderr)
