"""What all tables share."""

from sqlalchemy import BigInteger, MetaData, Text

# SQLite can alter only those constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Key = Text().with_variant(Text(collation="C"), "postgresql")
"""An id or other key, ordered by its bytes whatever the database's locale."""

Millis = BigInteger()
"""A time, in milliseconds since the epoch."""
