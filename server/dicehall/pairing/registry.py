"""The formats that the server offers, in the order in which clients list them."""

from dicehall.pairing.format import Format
from dicehall.pairing.formats import (
    arena,
    double_elimination,
    duplicate,
    round_robin,
    single_elimination,
    swiss,
    tables,
)
from dicehall.registry import Registry


class FormatRegistry(Registry[type[Format]]):
    def register(self, entry: type[Format]) -> None:
        """Offer a format. Do so before a node starts, on every node that shares the database."""
        missing = [name for name in ("id", "name", "summary") if not hasattr(entry, name)]
        if missing := missing + sorted(entry.__abstractmethods__):
            raise TypeError(f"The format {entry.__name__} must define {', '.join(missing)}.")
        for name, setting in entry.model_fields.items():
            if setting.is_required() or not (setting.title and setting.description):
                raise TypeError(
                    f"The setting `{name}` of `{entry.id}` needs a default, a title and a"
                    " description."
                )
        super().register(entry)


FORMATS = FormatRegistry()
FORMATS.register(swiss.Swiss)
FORMATS.register(round_robin.RoundRobin)
FORMATS.register(single_elimination.SingleElimination)
FORMATS.register(double_elimination.DoubleElimination)
FORMATS.register(tables.Tables)
FORMATS.register(arena.Arena)
FORMATS.register(duplicate.Duplicate)
