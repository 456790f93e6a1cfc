import re

import pypdfium2 as pdfium
import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.read import opening, read_pdf


def refuses(path, cause):
    with pytest.raises(PostDocError, match=cause) as raised:
        read_pdf(path)
    assert path.name in str(raised.value)
    assert "\n" not in str(raised.value)


def test_missing_file_and_folder(tmp_path):
    refuses(tmp_path / "absent.pdf", "no such file")
    refuses(tmp_path, "folder")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"Dear reader", "not a PDF"), (b"%PDF-1.7\nnoise\n%%EOF", "damaged")],
)
def test_files_that_hold_no_pdf(tmp_path, content, cause):
    path = tmp_path / "bad.pdf"
    path.write_bytes(content)
    refuses(path, cause)


@pytest.mark.parametrize("share", [0.05, 0.5, 0.99])
def test_truncated_anywhere(make_pdf, filler, share):
    path = make_pdf(filler(40))
    whole = path.read_bytes()
    path.write_bytes(whole[: int(share * len(whole))])
    refuses(path, "truncated")


def test_truncated_soon_after_an_earlier_end_marker(make_pdf, filler):
    path = make_pdf(filler())
    path.write_bytes(path.read_bytes() + b"\n99 0 obj\n<< /Length 900 >>\nstream\nBT")
    refuses(path, "truncated")


def test_padding_after_the_end_is_no_fault(make_pdf, filler):
    path = make_pdf(filler())
    path.write_bytes(path.read_bytes() + bytes(5000))
    assert len(read_pdf(path).sentences) == 6


def test_password(make_pdf, filler):
    path = make_pdf(filler())
    key = b"<" + b"ab" * 32 + b">"
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O %s /U %s >>" % (key, key)
    path.write_bytes(re.sub(rb"trailer\s*<<", b"trailer <<" + lock, path.read_bytes()))
    refuses(path, "password")


@pytest.mark.parametrize("page", ["", '#set page(numbering: "1")'])
def test_pictures_without_text(make_pdf, page):
    refuses(make_pdf(f"{page}\n#art(height: 400pt)"), "no readable text")


def test_scan_with_only_a_library_stamp(make_pdf):
    page = "#art(height: 600pt) Downloaded from the library. #pagebreak(weak: true)"
    refuses(make_pdf(page * 2), "no readable text")


def test_limits(tmp_path):
    pdf = pdfium.PdfDocument.new()
    for _ in range(opening.MAX_PAGES + 1):
        pdf.new_page(10, 10).close()
    pdf.save(path := tmp_path / "long.pdf")
    refuses(path, "2,001 pages")
    with path.open("ab") as file:
        file.truncate(opening.MAX_BYTES + 1)
    refuses(path, "500 MB")
