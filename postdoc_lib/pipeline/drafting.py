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
    document = embedded.document
    candidates = write.find_candidates(document, pinned.sentences)
    candidates = [one for one in candidates if one.position not in excluded.sentences]
    budget = Budget(
        _CANDIDATE_WORDS,
        max(_CANDIDATE_FIGURES, figures or 0),
        frozenset(one.position for one in candidates).difference(pinned.sentences),
        write.showable_figures(document).difference(pinned.figures, excluded.figures),
    )
    picked = select(embedded, budget)
    if not picked.sentences:
        raise PostDocError("found no sentence that can stand alone on a poster")
    wishes = write.Wishes(pinned, excluded, figures)
    return write.write_draft(embedded, candidates, picked, wishes)
