"""Short texts with the fonts or colours that people gave them."""

from dataclasses import dataclass

from postdoc_lib.model.color import Floats

LOOK_ALIKES = {
    "Source Sans Pro": "Source Sans 3",
    "Blakely": "Oswald",
    "FF Ernestine": "Roboto Slab",
    "FF Market": "Kalam",
    "Bickham Script": "Great Vibes",
    "Burbank Big": "Luckiest Guy",
    "Fresno": "Teko",
    "Sneakers Script": "Lobster",
    "Felt Tip Roman": "Caveat",
    "Pauline": "Dancing Script",
}
"""The fonts that were voted on, in column order, each with an open family of its kind."""


@dataclass(frozen=True, eq=False)
class Labelled:
    texts: list[str]
    targets: Floats
    """For each text, ten shares of the vote or five OKLab colours."""
