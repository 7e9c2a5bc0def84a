"""Values that programs tend to mishandle. `bytes` stand for JSON that is sent as it is written."""

import json

_POWERS = (7, 8, 15, 16, 31, 32, 53, 63, 64, 127)
INTEGERS = [
    *(0, 1, -1, 2, 3, 10**30, -(10**30), 10**400, 253_402_300_800_000),
    *(sign * 2**power + step for power in _POWERS for sign in (1, -1) for step in (-1, 0, 1)),
]
NUMBERS = [
    *INTEGERS,
    *(0.5, -0.0, 1.0, 0.1 + 0.2, 1e308, -1e308, 5e-324, 1e-7, 1e22, 2.0**63),
    *(
        b"NaN",
        b"Infinity",
        b"-Infinity",
        b"1e999",
        b"-1e999",
        b"1e-999",
        b"-0",
        b"1E2",
        b"9" * 5000,
    ),
]
TIMES = [
    *("0001-01-01T00:00:00Z", "0001-01-01T00:00:00+23:59", "0000-01-01T00:00:00Z"),
    *("9999-12-31T23:59:59.999999Z", "9999-12-31T23:59:59-23:59", "9999-12-31T00:00:00Z"),
    *("1969-12-31T23:59:59.999Z", "1970-01-01T00:00:00Z", "1000-01-01T00:00:00Z"),
    *("2038-01-19T03:14:08Z", "2262-04-12T00:00:00Z", "2016-12-31T23:59:60Z"),
    *("2100-02-29T00:00:00Z", "2090-06-01T12:00:00", "2090-06-01", "2090-06-01T12:00:00+05:45"),
    *("+10000-01-01T00:00:00Z", "2090-W01-1", "1e18", "-62135596801", "253402300800"),
]
CHARACTERS = [
    *"\0\t\n\r\x1b\x7f\x85\xa0\xad\u0301\u200b\u200d\u2028\u202e\u2800\ufe0f\ufeff\ufffd\uffff",
    *"\ud800", *"\udfff", *"\U0010ffff\U000e0041🎲İßǅﬃ\ufdfa²٣①Ⅷ",
    *"%_\\'\"`/?#&=+;:,.-~*|@<>{}[]() ",
]  # fmt: skip
TEXTS = [
    *CHARACTERS,
    *("", "  ", "..", "null", "true", "None", "NaN", "inf", "-", "0", "-1", "1.5", "1_0", "0x10"),
    *("%00", "%zz", "%s%n", "{0}", "{name}", "\\u0000", "\\g<9>", "=1+1", "<b>x</b>", "a' OR 'a"),
    *("a\0b", "a\r\nb: c", "\udc00\ud800", "e" + "\u0301" * 39, "\ufdfa" * 40, "İ" * 40, "🎲" * 40),
    *("1:1", "1.1", "1-1", "1_x", "a:b:c", "9" * 19, "9" * 40, "9" * 4400, "__class__", "e30="),
    *("a" * length for length in (41, 128, 129, 256, 257, 501, 5000)),
]
# The server's resolver knows no host, so none of these is ever looked up or reached.
ADDRESSES = [
    *("http://", "https://[", "https://[::1", "http://a.example:0", "http://a.example:99999"),
    *("http://a.example:-1", "http://a.example:²", "http://u:p@a.example", "ftp://a.example"),
    *("https://xn--.example", "https://xn--a.example", "https://ß.example", "https://a..example"),
    *("https://%00.example", "https://a.example/\ud7ff?%", f"https://{'a' * 64}.example"),
]
OTHERS = [
    *(None, True, False, [], {}, [[]], [None], [{}], {"": None}, {"type": []}, {"kind": {}}),
    *(b"[" * depth + b"]" * depth for depth in (40, 199, 260, 1100, 5000)),
    *(b'{"a":' * depth + b"1" + b"}" * depth for depth in (40, 199, 260, 1100)),
]
BROKEN = [
    *(b"\xff", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82", b"\xef\xbb\xbf"),
    *(
        b"\0",
        b'"',
        b"\\",
        b"\\u12",
        b",",
        b":",
        b"{",
        b"}",
        b"[",
        b"]",
        b"/**/",
        b"\n",
        b"-",
        b"01",
    ),
]


class Again(str):
    """A key that a dict holds beside its equal, so that the field is written twice."""

    __hash__ = object.__hash__

    def __eq__(self, other):
        return self is other


def anything(lot):
    return lot.choice(lot.choice((NUMBERS, TEXTS, TEXTS, OTHERS, TIMES)))


def as_json(value):
    """No library writes repeated keys or malformed parts."""
    if isinstance(value, bytes):
        return value
    if isinstance(value, dict):
        return b"{%s}" % b",".join(b"%s:%s" % (as_json(k), as_json(v)) for k, v in value.items())
    if isinstance(value, list):
        return b"[%s]" % b",".join(map(as_json, value))
    return json.dumps(value).encode()


def as_text(value):
    """For a path, a query, a header or a cell."""
    return value.encode(errors="surrogatepass") if isinstance(value, str) else as_json(value)


def damaged(lot, data):
    """Cut short, spliced, doubled, or in another encoding."""
    at = lot.randrange(len(data) + 1)
    match lot.randrange(8):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[at + lot.randint(1, 4) :]
        case 2:
            return data[:at] + lot.randbytes(1) + data[at + 1 :]
        case 3:
            return data + data[at:]
        case 4:
            return data.decode("latin-1").encode(lot.choice(("utf-16", "utf-16-be", "utf-32")))
    return data[:at] + lot.choice(BROKEN) + data[at:]
