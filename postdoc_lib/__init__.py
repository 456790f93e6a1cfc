"""Turn a paper into a poster."""
