"""How a poster looks: the user's choices first, then their logo, then what the title suggests."""

from dataclasses import dataclass
from pathlib import Path

from postdoc_lib import design, render, suggest
from postdoc_lib.model.poster import Poster
from postdoc_lib.model.selection import Embedded

_THEME_FILE = "theme.toml"


@dataclass(frozen=True)
class Look:
    size: str
    theme: str
    """A name, a theme file, or nothing for the usual theme in the title's font and colour."""
    accent: str
    """A hex colour, or "logo" for the first logo's."""
    font: str
    logos: tuple[Path, ...]
    url: str

    def check(self) -> None:
        design.validate(self.size, self.theme or "cards", self._own_accent())
        for logo in self.logos:
            render.picture_aspect(logo)

    def copy_files(self, folder: Path) -> None:
        """A poster's folder holds all that it needs to be rendered again."""
        (folder / "figures").mkdir(exist_ok=True)
        for name, logo in self._logo_files().items():
            (folder / name).write_bytes(logo.read_bytes())
        if self._has_theme_file():
            (folder / _THEME_FILE).write_bytes(Path(self.theme).read_bytes())

    def applied_to(self, poster: Poster, embedded: Embedded) -> Poster:
        chosen = {
            "size": self.size,
            "theme": _THEME_FILE if self._has_theme_file() else self.theme,
            "accent": self._own_accent(),
            "font": self.font,
            "logos": tuple(self._logo_files()),
            "url": self.url,
        }
        suggested = {} if self.theme else suggested_look(embedded)
        return poster.model_copy(update=suggested | {k: v for k, v in chosen.items() if v})

    def _own_accent(self) -> str:
        from_logo = self.accent.lower() == "logo" or not (self.accent or self.theme)
        return render.logo_color(self.logos[0]) if from_logo and self.logos else self.accent

    def _logo_files(self) -> dict[str, Path]:
        numbered = enumerate(self.logos, 1)
        return {f"figures/logo-{at}{logo.suffix.lower()}": logo for at, logo in numbered}

    def _has_theme_file(self) -> bool:
        return self.theme.lower().endswith(".toml")


def suggested_look(embedded: Embedded) -> dict[str, str]:
    title, vector = embedded.document.title, embedded.title
    if embedded.document.language != "en":
        return {}  # The heads read the English encoder's vectors.
    return {"accent": suggest.accent(vector), "font": suggest.font(vector, title)}
