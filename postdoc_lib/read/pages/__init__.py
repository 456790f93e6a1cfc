"""The first step for a PDF: from glyphs to lines and blocks, less what is not content."""
