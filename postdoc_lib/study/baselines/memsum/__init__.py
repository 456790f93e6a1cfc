"""MemSum (Gu, Ash and Hahnloser 2022): an extractor that remembers what it has picked."""
