"""Select and write: from an embedded document to everything that could go on its poster."""

from postdoc_lib import write
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Draft
from postdoc_lib.model.selection import Budget, Embedded, Selection, Selector
from postdoc_lib.select import SELECTORS

NOTHING = Selection((), ())
# The writer and the layout choose among several times what a page holds.
_CANDIDATE_WORDS = 3000
_CANDIDATE_FIGURES = 12


def draft_poster(
    embedded: Embedded,
    select: Selector = SELECTORS["default"],
    figures: int | None = None,
    *,
    pinned: Selection = NOTHING,
    excluded: Selection = NOTHING,
) -> Draft:
    """Pinned items are in the draft whatever their merit, and excluded ones never."""
    most = max(_CANDIDATE_FIGURES, figures or 0)
    candidates, picked = shortlist(embedded, select, most, pinned, excluded)
    return write.write_draft(embedded, candidates, picked, write.Wishes(pinned, excluded, figures))


def shortlist(
    embedded: Embedded,
    select: Selector,
    figures: int,
    pinned: Selection = NOTHING,
    excluded: Selection = NOTHING,
) -> tuple[list[write.Candidate], Selection]:
    """The sentences that can stand alone, and the selector's choice of them and of the figures."""
    document = embedded.document
    candidates = write.find_candidates(document, pinned.sentences)
    candidates = [one for one in candidates if one.position not in excluded.sentences]
    budget = Budget(
        _CANDIDATE_WORDS,
        figures,
        frozenset(one.position for one in candidates).difference(pinned.sentences),
        write.showable_figures(document).difference(pinned.figures, excluded.figures),
    )
    picked = select(embedded, budget)
    if not picked.sentences:
        raise PostDocError("found no sentence that can stand alone as a bullet")
    return candidates, picked
