"""What a poster, a talk and a summary all do between reading and selecting."""

from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib.embed import embed, minilm
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Embedded
from postdoc_lib.results import Reading
from postdoc_lib.store.folder import refuse_edited

if TYPE_CHECKING:
    from postdoc_lib.write.llm import Endpoint


def chat_for(model: str, out: Path, written: Iterable[str]) -> "Endpoint | None":
    """All that can be refused is refused before any paid work, such as overwriting an edit."""
    if not model:
        return None
    from postdoc_lib.write.llm import Endpoint

    chat = Endpoint.from_environment(model)
    refuse_edited(out, written)
    return chat


def embed_when_read(reading: Future[Reading], rewording: bool = False) -> Embedded:
    if not reading.done():
        with suppress(PostDocError):  # The document may turn out to need the other model.
            minilm.load_model()
    document = reading.result()
    if rewording and document.language != "en":
        raise PostDocError("--llm can check English bullets only, and this document is not English")
    return embed(document)
