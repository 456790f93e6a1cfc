"""The third step: figures, tables and equations, and their crops."""
