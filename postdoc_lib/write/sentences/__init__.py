"""The first step: which sentences can stand alone, and their shortest faithful form."""
