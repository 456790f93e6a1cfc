"""Have LibreOffice convert a PowerPoint file."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL

from postdoc_lib.errors import PostDocError

Converter = Callable[[Path, str, str, Path], Path]

_SECONDS = 300
# Naming the filter stops LibreOffice from opening some other kind of file that looks alike.
_IMPORTS = {"ppt": "MS PowerPoint 97", "pptx": "Impress MS PowerPoint 2007 XML"}
_EXPORTS = {
    "pptx": "pptx",
    "pdf": 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}',
}
# A deck can link pictures from the web or the disk, and opening it must not fetch them.
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item></oor:items>"""


def find_office() -> str | None:
    return shutil.which("soffice")


def convert(path: Path, kind: str, target: str, folder: Path) -> Path:
    """Write the deck, a "ppt" or "pptx", as a "pptx" or "pdf" inside the scratch folder."""
    # A profile of our own, or a LibreOffice that the user has open would swallow the call.
    profile = folder.resolve() / "profile"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
    source = shutil.copyfile(path, folder.resolve() / f"deck.{kind}")
    command = [
        str(find_office()),
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        f"--infilter={_IMPORTS[kind]}",
        *("--convert-to", _EXPORTS[target], "--outdir", str(source.parent), str(source)),
    ]
    try:
        subprocess.run(command, stdout=DEVNULL, stderr=DEVNULL, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise PostDocError(f"{path}: LibreOffice took too long; export it as a PDF") from error
    if not (converted := source.with_suffix(f".{target}")).exists():
        raise PostDocError(
            f"{path}: LibreOffice Impress cannot open it; it may be damaged or password-protected"
        )
    return converted
