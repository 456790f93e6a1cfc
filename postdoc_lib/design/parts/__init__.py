"""What a page is made of, each measured before anything is placed."""
