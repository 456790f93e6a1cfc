"""Human evaluation: blinded packets for raters, and the statistics of what they send back."""
