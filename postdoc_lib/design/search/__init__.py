"""The search for the columns, type sizes and contents that cost least."""
