"""The Dicehall SDK: `Client`, its blocking form, the models, the errors and the bot runner."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicehall_client.exports import *  # noqa: F403
else:
    # Loaded on first use: the `dicehall` command imports this package for every subcommand,
    # and most of them need neither httpx nor the models.

    def __getattr__(name):
        if name == "__all__" or name[:1].isupper() or name == "load_bot":
            return getattr(importlib.import_module("dicehall_client.exports"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __getattr__("__all__")
