"""The table definitions, one module for each feature."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from dicehall.storage.tables.base import metadata


def all_tables() -> MetaData:
    """The metadata, with every feature's tables in it."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return metadata
