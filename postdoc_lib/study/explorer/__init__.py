"""Step through greedy selection, and see which term of the objective earned each pick."""
