"""The format of a pack: a run of one match's changes, compressed together.

It is a zlib stream of fields with `SEPARATOR` between them: the changes' first `seq`s, with commas;
their times, with commas; and then the events of each change, as they were stored.
"""

import zlib

import orjson

SEPARATOR = "\x1e"
"""JSON can hold this character only as an escape."""

Logged = tuple[int, int, str]
"""A change: its first event's `seq`, its time, and its events as JSON."""

# Part of the format: no stored pack can be read without these very bytes. A stream names its
# dictionary by a checksum, so a better one could be added beside it.
_DICTIONARY = (
    b'"type":"timed_out","seat":0,"forfeit":false,"auto":true,"salt":"replayed":true,'
    b'"type":"abandoned","result":{"winners":[],"reason":"expired"},{"kind":"bot","level":"'
    b'"game":"farkle","options":{"table":"common","straight":1500,"entry":500,"target":10000,'
    b'"ending":"last_turn_each","turns":null,"minimum_bank":0,"hot_dice":"may_roll","points":{},'
    b'"penalty":0},"type":"banked","seat":1,"hold":[0,1,2],"points":50,"farkle":true,"at":"'
    b'],"points":0,"farkle":false,"at":"type":"resigned","seat":1,"reason":"resigned"},'
    b'"ones","points":"twos","points":"threes","points":"fours","points":"fives","points":'
    b'"sixes","points":"three_kind","points":"four_kind","points":"full_house","points":25,'
    b'"small_straight","points":30,"large_straight","points":40,"five_kind","points":0,'
    b'"type":"finished","result":{"winners":[0],"reason":"completed"},"secret":"'
    b"1,2,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,"
    b"35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,"
    b"65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,"
    b"95,96,97,98,99,100,101,102,103,104,105,106,107"
    b'\x1e[{"seq":1,"type":"created","game":"poker_dice","options":{},"seats":[{"kind":"person",'
    b'"account_id":"},{"kind":"open","account_id":null}],"commitment":"'
    b'Z"}]\x1e[{"seq":2,"type":"joined","seat":1,"account_id":"'
    b'Z"},{"seq":3,"type":"started","first_seat":0,"at":"20'
    b'Z"}]\x1e[{"seq":4,"type":"rolled","seat":1,"hold":[],"dice":[1,2,3,4,5],"at":"20'
    b'Z"}]\x1e[{"seq":5,"type":"scored","seat":0,"category":"chance","points":20,"at":"20'
)


def pack(first_seqs: str, times: str, events: str) -> bytes:
    """Each argument has an item for each change, already joined, and all in one order."""
    # A quick level, and tables so small that setting them up costs little.
    stream = zlib.compressobj(level=3, wbits=13, memLevel=6, zdict=_DICTIONARY)
    return stream.compress(SEPARATOR.join((first_seqs, times, events)).encode()) + stream.flush()


def unpack(packed: bytes) -> list[Logged]:
    """The changes, in the order of the log."""
    stream = zlib.decompressobj(zdict=_DICTIONARY)
    text = stream.decompress(packed).decode()
    if not stream.eof:
        raise zlib.error("A pack of changes is cut short.")
    first_seqs, times, *events = text.split(SEPARATOR)
    columns = orjson.loads(f"[{first_seqs}]"), orjson.loads(f"[{times}]"), events
    return sorted(zip(*columns, strict=True))
