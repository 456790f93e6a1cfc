"""The last step: panels with their headings, figures and key numbers."""
