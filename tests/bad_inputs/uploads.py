"""Entry lists that are odd or damaged, as text and as workbooks."""

import re
from functools import cache

from tests.bad_inputs import values
from tests.support.workbooks import packed, parts_of, workbook

_HEADINGS = ("name", "rating", "seed", "surname", "Player", "Elo", "club", "")
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "shift_jis", "utf-7")


def upload(lot):
    data = _workbook(lot) if lot.random() < 0.3 else _text(lot)
    return values.damaged(lot, data) if lot.random() < 0.25 else data


def _text(lot):
    headings = ["name", *lot.sample(_HEADINGS, lot.randrange(4))]
    rows = [[heading.encode() for heading in headings]] * lot.choice((0, 1, 1, 1, 2))
    for _ in range(lot.randint(1, 4)):
        row = [
            b"Ann %d" % lot.randrange(10**6),
            *(b"%d" % lot.randint(1, 99) for _ in headings[1:]),
        ]
        if lot.random() < 0.5:
            row[lot.randrange(len(row))] = values.as_text(values.anything(lot))
        rows.append(row)
    delimiter, ending = lot.choice(b", , ; \t |".split(b" ")), lot.choice((b"\n", b"\r\n", b"\r"))
    data = ending.join(map(delimiter.join, rows))
    if lot.random() < 0.2:
        return data.decode(errors="replace").encode(lot.choice(_ENCODINGS), "replace")
    return data


@cache
def _parts():
    return parts_of(
        workbook(Entries=[["name", "rating", "seed"], ["Fay", 1620, 1], ["Gus", 9.5, 2]])
    )


def _workbook(lot):
    parts = dict(_parts())
    name = lot.choice([name for name in parts if re.search("sheet|book|Strings|Types", name)])
    part, draw = parts.pop(name), lot.random()
    if draw < 0.7:
        start, end = lot.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', part))).span()
        parts[name] = part[:start] + values.as_text(values.anything(lot)) + part[end:]
    elif draw < 0.9:
        parts[name] = values.damaged(lot, part)
    return packed(parts)
