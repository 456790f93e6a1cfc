"""The second step: what each sentence does in the story, and how well it reads."""
