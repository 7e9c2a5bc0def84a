"""The parts of `dicehall arena`, which `cli/contests.py` puts together."""
