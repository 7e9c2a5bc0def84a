"""The terminal client, `dicehall play`, built on Textual."""
