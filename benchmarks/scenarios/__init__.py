"""One module for each scenario, with `add_flags(parser)` and `run(bench, flags)`."""
