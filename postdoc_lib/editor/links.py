"""Hand a file to the browser."""

from base64 import b64encode
from html import escape
from pathlib import Path


def download_link(path: Path, html: str) -> str:
    """The link carries the file, since Jupyter serves only what lies under its own folder."""
    content = b64encode(path.read_bytes()).decode()
    return (
        f'<a download="{escape(path.name)}" '
        f'href="data:application/octet-stream;base64,{content}">{html}</a>'
    )
