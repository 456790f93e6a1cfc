"""The `postdoc` command."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import postdoc_lib
from postdoc_lib.errors import PostDocError

app = typer.Typer(
    help="Turn a paper into a print-ready poster.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Paper = Annotated[Path, Argument(metavar="DOC", help="A PDF.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[bool, Option("--force", help="Overwrite files that were edited.")]
Selector = Annotated[str, Option(help="default, published, lexrank, lead or random.")]


@app.command()
def poster(
    documents: Annotated[
        list[Path] | None, Argument(metavar="[DOC]...", help="PDFs; none for the bundled sample.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder to write; NAME-poster if not given.")
    ] = None,
    size: Annotated[str, Option(help="Inches wide x high, 120x90cm, A0, A1-landscape.")] = "48x36",
    theme: Annotated[str, Option(help="The look.")] = "cards",
    words: Annotated[int | None, Option(help="At most this many words of bullets.")] = None,
    figures: Annotated[int | None, Option(help="At most this many figures and tables.")] = None,
    logo: Annotated[list[Path] | None, Option(help="A logo file; repeat for more.")] = None,
    url: Annotated[str, Option(help="A link to print as a QR code.")] = "",
    selector: Selector = "default",
    force: Force = False,
) -> None:
    """Make poster.pdf, poster.pptx, poster.png and poster.yaml from a paper."""
    failed = False
    for document, folder in _destinations(documents or [postdoc_lib.SAMPLE], out).items():
        try:
            made = postdoc_lib.make_poster(
                document,
                folder,
                size=size,
                theme=theme,
                words=words,
                figures=figures,
                logos=logo or (),
                url=url,
                selector=selector,
                force=force,
            )
            print(made)
        except PostDocError as error:
            _report(error)
            failed = True
    if failed:
        raise typer.Exit(2)


@app.command()
def render(file: Annotated[Path, Argument(help="A poster.yaml.")], force: Force = False) -> None:
    """Render an edited poster.yaml again, beside the file."""
    print(postdoc_lib.render_poster(file, force=force))


@app.command()
def read(document: Paper, as_json: AsJson = False) -> None:
    """Print a paper's title, authors, sections, sentences and figures."""
    reading = postdoc_lib.read_document(document)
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
    summary = postdoc_lib.summarize(document, words, figures, selector)
    print(json.dumps(summary.as_dict(), indent=2) if as_json else summary)


def main() -> None:
    # The hub logs every retry of a failed download; the error that follows says it in one line.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    try:
        app()
    except PostDocError as error:
        _report(error)
        sys.exit(2)


def _report(error: PostDocError) -> None:
    print("postdoc:", *str(error).splitlines(), file=sys.stderr)


def _destinations(documents: list[Path], out: Path | None) -> dict[Path, Path | None]:
    """Several papers each get a folder, named by as much of the path as tells them apart."""
    if len(set(documents)) == 1:
        return {documents[0]: out}
    whole = {document: document.resolve() for document in documents}
    distinct = len({path.stem.lower() for path in whole.values()}) == len(whole)
    common = Path(os.path.commonpath([path.parent for path in whole.values()]))
    return {
        document: (out or Path("posters"))
        / (path.stem if distinct else path.relative_to(common).with_suffix(""))
        for document, path in whole.items()
    }
