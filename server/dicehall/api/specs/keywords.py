"""Names that the modules which write schemas share."""

SCHEMAS = "#/components/schemas/"
KNOWN_VALUES = "x-extensible-enum"
"""An enumeration that may grow. `enum` would make generated clients refuse the new values."""
DEFAULT = "x-default"
"""Given a `default`, openapi-typescript and others demand the field of their callers."""
