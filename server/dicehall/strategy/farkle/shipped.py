"""Which tables of winning chances come with the package. `dicehall solve --shipped` makes them."""

from dicehall.games.farkle import FarkleOptions

SHIPPED = (
    FarkleOptions(table="common"),
    FarkleOptions(table="box"),
    FarkleOptions(table="doubling"),
)


def file_name(options: FarkleOptions) -> str:
    return f"{options.table}-{options.straight}-{options.entry}-{options.target}.npy"
