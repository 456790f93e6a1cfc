"""Fit the selectors' weights."""
