"""The rating form as a workbook, for raters who have no Jupyter."""

from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from postdoc_lib.study.ratings.questions import FORMAT, ON_THE_POSTER, ON_THE_TIME, QUESTIONS, SCALE
from postdoc_lib.study.ratings.tasks import Assignment

_COLUMNS = ("paper", "poster", *ON_THE_POSTER, "time taken", ON_THE_TIME, "rater", "format")
_HEADER_ROW = 4
_HOW = (
    "Work from the top. Read the paper, open the poster (both are links), and fill each yellow "
    "cell with a whole number from 1 (worst) to 5 (best). Then save this file and send it back."
)


def write_spreadsheet(assignment: Assignment, path: Path) -> None:
    book = Workbook()
    sheet = book.active
    sheet.title = "Ratings"
    _write_head(sheet)
    scale = DataValidation("whole", str(SCALE[0]), str(SCALE[-1]), showErrorMessage=True)
    scale.error = "Give a whole number from 1 to 5."
    sheet.add_data_validation(scale)
    for row, task in enumerate(assignment.tasks, _HEADER_ROW + 1):
        cells = {name: sheet.cell(row, at) for at, name in enumerate(_COLUMNS, 1)}
        links = {
            "paper": (Path(task.paper).stem, task.paper),
            "poster": (task.poster, task.picture),
        }
        for name, (text, target) in links.items():
            cells[name].value, cells[name].hyperlink, cells[name].style = text, target, "Hyperlink"
        five = f"{cells[ON_THE_POSTER[0]].coordinate}:{cells[ON_THE_POSTER[-1]].coordinate}"
        cells["time taken"].value = f'=IF(COUNT({five})=5,"{task.time}","rate the poster first")'
        cells["rater"].value, cells["format"].value = assignment.rater, FORMAT
        for name in QUESTIONS:
            scale.add(cells[name])
            cells[name].fill = PatternFill("solid", fgColor="FFF8DC")
        for cell in cells.values():
            cell.alignment = Alignment(horizontal="center")
            cell.border = Border(*[Side("thin", color="D0D5DA")] * 4)
    book.save(path)


def _write_head(sheet: Worksheet) -> None:
    sheet["A1"], sheet["A2"] = "Poster ratings", _HOW
    sheet["A1"].font = Font(bold=True, size=14)
    for at, name in enumerate(_COLUMNS, 1):
        header, above = sheet.cell(_HEADER_ROW, at, name), sheet.cell(_HEADER_ROW - 1, at)
        header.font = Font(bold=True, color="FFFFFF")
        header.fill = PatternFill("solid", fgColor="0B6E99")
        if question := QUESTIONS.get(name):
            above.value = f"{question.text}\n1 = {question.worst}\n5 = {question.best}"
        header.alignment = above.alignment = Alignment("center", "bottom", wrap_text=True)
        sheet.column_dimensions[header.column_letter].width = 20 if 3 <= at <= 9 else 9
    sheet.row_dimensions[_HEADER_ROW - 1].height = 84
    sheet.freeze_panes = f"C{_HEADER_ROW + 1}"
