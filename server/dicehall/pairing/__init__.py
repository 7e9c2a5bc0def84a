"""Tournament formats and tie-breaks, as pure functions of entries, results and the time.

A format is a subclass of `Format`, and `FORMATS.register` offers it to organisers.
"""

from dicehall.pairing.format import Format
from dicehall.pairing.registry import FORMATS

__all__ = ["FORMATS", "Format"]
