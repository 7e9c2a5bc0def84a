"""Lets a feature join a shared test by adding a file."""

import importlib
import pkgutil


def modules_of(package):
    """Every module of a package, by its short name, in alphabetical order."""
    names = sorted(found.name for found in pkgutil.iter_modules(package.__path__))
    return {name: importlib.import_module(f"{package.__name__}.{name}") for name in names}
