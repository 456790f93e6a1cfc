"""Set the study's tables against the published ones, and write the outcome as one page."""
