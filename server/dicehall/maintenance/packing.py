"""Pack the logs of ended matches, old and new, a little at a time."""

from functools import partial

from sqlalchemy import Connection, select

from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.storage import packing
from dicehall.storage.database import upsert
from dicehall.storage.tables.matches import packing_place
from dicehall.times import SECOND

_PLACE = select(packing_place.c.match_id, packing_place.c.at)
_PACKER = Requester("packing", background=True)


class Packer:
    """Goes through the matches that still have rows in `changes`, in passes, with a rest between.

    The nodes share one place in the pass, and take a window of matches by moving it on. A window
    that was taken by a node that then failed is found again by the next pass.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        seconds = core.settings.pack_after_seconds
        self._wait = seconds * SECOND
        core.jobs.every(seconds / 4, self.finish_pass)

    async def finish_pass(self) -> None:
        db, turn = self._core.db, partial(self._core.work.bulk.turn, _PACKER)
        while (window := await db.read(self._next_window)) is not None:
            async with turn():
                taken = await db.write(partial(self._take, window))
            for batch in packing.batches(window) if taken else ():
                async with turn():
                    await packing.pack_batch(db, batch)
            if not window.up_to:
                return

    def _next_window(self, conn: Connection) -> packing.Window | None:
        after, moved_at = conn.execute(_PLACE).first() or ("", 0)
        now = self._core.now()
        if not after and abs(now - moved_at) < self._wait:
            return None
        window = packing.read_window(conn, after, now, self._wait)
        return window if window.after or window.up_to or window.ended else None

    def _take(self, window: packing.Window, conn: Connection) -> bool:
        place = {"match_id": window.up_to, "at": self._core.now()}
        move = upsert(conn, packing_place).values(id=1, **place)
        unmoved = packing_place.c.match_id == window.after
        move = move.on_conflict_do_update(index_elements=["id"], set_=place, where=unmoved)
        return conn.execute(move).rowcount == 1
