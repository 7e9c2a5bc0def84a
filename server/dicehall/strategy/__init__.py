"""Exact strategy as pure code: solvers, advice, bots and the analysis of matches.

Importing this package is free. NumPy comes with the modules that compute.
"""
