"""The file in which a game's solved prospects come with the package."""

import io
import zlib
from zipfile import BadZipFile

import numpy as np

from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.sheet.strategy.solver import Prospects

# A mean is then within 0.00000004 of a point. The deviation and the skew only feed an estimate.
_STORED_AS = {"mean": "uint32", "deviation": "uint8", "skew": "uint8"}
_MOST_SKEW = 6


def dump(sheets: Sheets, prospects: Prospects) -> bytes:
    """Each fraction is stored as a whole number of steps from the lowest of its kind."""
    arrays = prospects._replace(skew=prospects.skew.clip(-_MOST_SKEW, _MOST_SKEW))._asdict()
    for name, stored_as in _STORED_AS.items():
        values = arrays[name]
        lowest, step = values.min(), np.ptp(values) / np.iinfo(stored_as).max
        arrays[name] = np.rint((values - lowest) / step).astype(stored_as)
        arrays[f"{name}_scale"] = np.array([lowest, step])
    # The odds give this one deviation, so it keeps its digits.
    arrays["empty_deviation"] = prospects.deviation[sheets.positions.of({})]
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def load(sheets: Sheets, solved: bytes) -> Prospects:
    try:
        with np.load(io.BytesIO(solved)) as file:
            arrays = {name: file[name] for name in Prospects._fields}
            for name in _STORED_AS:
                lowest, step = file[f"{name}_scale"].astype(float if name == "mean" else np.float32)
                arrays[name] = arrays[name] * step + lowest
            arrays["deviation"][sheets.positions.of({})] = file["empty_deviation"]
    except (BadZipFile, zlib.error, IndexError, EOFError, KeyError, TypeError) as error:
        raise ValueError(f"This is no table of {sheets.game.name}: {error}") from error
    if any(array.shape != (sheets.positions.count,) for array in arrays.values()):
        raise ValueError(f"The table is of the wrong size for {sheets.game.name}.")
    return Prospects(**arrays)
