"""Where the study keeps things in a checkout, whichever folder a notebook starts in."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "data" / "cache"
