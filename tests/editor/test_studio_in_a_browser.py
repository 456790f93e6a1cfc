import pypdfium2
import pytest
from pptx import Presentation

pytest.importorskip("playwright")
pytest.importorskip("jupyterlab")

from postdoc_lib.store.poster_file import load_poster
from postdoc_lib.study.browser import find_chromium, running_in_lab

EDIT = "Pigeons could carry the sensors."


@pytest.mark.skipif(find_chromium() is None, reason="needs chromium on PATH")
def test_from_the_sample_to_an_edited_pdf_and_pptx(tmp_path):
    with running_in_lab("import postdoc_lib\npostdoc_lib.studio()", tmp_path) as page:
        studio = page.locator(".pd-studio")

        def click(name):
            studio.get_by_role("button", name=name, exact=True).click()

        click("Try the sample")
        preview = studio.locator("img.pd-poster:visible")
        first = preview.get_attribute("src")
        studio.locator(".pd-field", has_text="Theme").locator("select").select_option("Classic")
        studio.locator(f'img.pd-poster:not([src="{first}"])').wait_for()

        click("Paper")
        table = studio.locator(".pd-card:visible", has_text="Table 1")
        table.get_by_title("Pin", exact=True).click()
        table.locator(".pd-on").wait_for()

        click("Panels")
        bullet = studio.locator(".pd-bullet:visible").first
        bullet.locator("textarea").fill(EDIT)
        bullet.get_by_text("edited").wait_for()

        click("Export")
        for kind in ("PDF", "PPTX"):
            with page.expect_download() as download:
                studio.locator(".pd-downloads a", has_text=kind).click()
            download.value.save_as(tmp_path / download.value.suggested_filename)
        page.screenshot(path=tmp_path / "studio.png")

    with pypdfium2.PdfDocument(tmp_path / "poster.pdf") as pdf:
        in_pdf = pdf[0].get_textpage().get_text_range()
    shapes = Presentation(tmp_path / "poster.pptx").slides[0].shapes
    in_pptx = " ".join(shape.text_frame.text for shape in shapes if shape.has_text_frame)
    for printed in (in_pdf, in_pptx):
        assert EDIT in " ".join(printed.split())
        assert "Table 1" in " ".join(printed.split())
    assert load_poster(tmp_path / "paper-poster" / "poster.yaml").theme == "classic"
