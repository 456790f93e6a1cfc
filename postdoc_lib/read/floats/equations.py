"""Find numbered display equations."""

from postdoc_lib.read.floats.lifting import Float
from postdoc_lib.read.floats.prose import in_a_row
from postdoc_lib.read.pages.layout import Line, Rect, around
from postdoc_lib.read.pages.page import EQUATION_NUMBER, Page
from postdoc_lib.read.pages.style import BodyStyle


def _numbers(page: Page, body: BodyStyle) -> list[tuple[str, Rect]]:
    numbers = []
    for line in (line for block in page.blocks for line in block.lines):
        number = EQUATION_NUMBER.search(line.text)
        if number is None:
            continue
        column = page.column_of(line)
        on_the_left = (
            number.start() == 0 and abs(line.left - column.left) < 2 and in_a_row(line, page)
        )
        if on_the_left or abs(line.right - column.right) < 2 * body.size:
            start = max(at for at, span in enumerate(line.spans) if span.spaced or at == 0)
            gap = line.spans[start].left - line.spans[start - 1].right if start else body.size
            if gap > 0.45 * body.size and (start == 0 or line.wordiness < 0.5):
                numbers.append((number[1], around(line.spans[start:])))
    return numbers


def find_equations(page: Page, floats: list[Rect], body: BodyStyle) -> list[Float]:
    numbers, ink = _numbers(page, body), page.ink
    if not numbers or ink is None:
        return []
    tags = [tag for _, tag in numbers]
    lines = [line for block in page.blocks for line in block.lines]
    paragraphs = {
        line for b in page.blocks if len(b.lines) > 1 and b.wordiness > 0.6 for line in b.lines
    }
    text = [
        line
        for line in lines
        if (line in paragraphs or _is_text(line, page, body))
        and not any(tag.y_overlap(line) > 2 and page.column_of(line).holds(tag) for tag in tags)
    ]
    walls = [*text, *floats, *page.furniture]
    equations = []
    for number, tag in numbers:
        column = page.column_of(tag)
        level = [wall for wall in walls if wall.x_overlap(column) > 5]
        top = max((wall.bottom for wall in level if wall.middle < tag.top), default=0)
        bottom = min((wall.top for wall in level if wall.middle > tag.bottom), default=page.height)
        window = Rect(column.left - 4, top + 1, column.right + 4, bottom - 1)
        marks = ink.marks(window, [other.grown(1.5) for other in tags], gap=page.width)
        rows = _rows([mark for mark in marks if not _is_stray(mark, window)])
        rivals = [other for other in tags if window.holds(other)]
        own = _own_rows(rows, tag, rivals, body.size)
        if own and around(own).width > 2 * body.size and around(own).height > 0.6 * body.size:
            equations.append(Float(page, "equation", f"Equation {number}", around(own)))
    return equations


def _is_stray(mark: Rect, window: Rect) -> bool:
    """The tips of the next line's letters, or the rule above a footnote."""
    at_edge = min(mark.top - window.top, window.bottom - mark.bottom) < 1.5
    return mark.height < 3 and (at_edge or mark.left - window.left < 6)


def _is_text(line: Line, page: Page, body: BodyStyle) -> bool:
    indent = line.left - page.column_of(line).left
    words = sum(len(span.text) > 2 for span in line.word_spans)
    if indent < 2:
        return words > 0 or line.wordiness > 0.3
    return line.wordiness > (0.45 if indent < 3 * body.size else 0.7 if words > 4 else 1)


def _rows(marks: list[Rect]) -> list[Rect]:
    """Limits and fraction parts lie closer to their row than the next row does."""
    rows: list[Rect] = []
    for mark in sorted(marks, key=lambda mark: mark.top):
        if rows and mark.top - rows[-1].bottom < 3.5 and min(mark.height, rows[-1].height) < 8:
            rows[-1] = around([rows[-1], mark])
        else:
            rows.append(mark)
    return rows


def _own_rows(rows: list[Rect], tag: Rect, tags: list[Rect], em: float) -> list[Rect]:
    """The unbroken run of rows at the number. An unnumbered row goes to the next number."""
    runs: list[list[Rect]] = []
    for row in rows:
        last = runs[-1] if runs else []
        numbered = [
            t for t in tags if last and t.middle < last[-1].bottom and t.bottom > last[0].top
        ]
        more = any(t.top > last[-1].bottom - 2 for t in tags) if last else False
        if last and row.top - last[-1].bottom < 1.3 * em and not (numbered and more):
            last.append(row)
        else:
            runs.append([row])
    near = [run for run in runs if around(run).y_overlap(tag) > -em]
    return max(near, key=lambda run: around(run).y_overlap(tag), default=[])
