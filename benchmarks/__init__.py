"""Measurements of Dicehall. `python -m benchmarks --help` lists the server's scenarios."""
