"""Reading what a newer server sends, and what people type."""

import pytest

import dicehall_client as sdk
from dicehall_client import Event, State, Update
from dicehall_client.errors import from_problem
from dicehall_client.feed import Channel, Feed
from dicehall_client.links import is_local, parse_match, server_address
from dicehall_client.models.accounts import Stats
from dicehall_client.models.actions import wire
from dicehall_client.text import printable

STATE = {"id": "m", "game": "farkle", "status": "playing", "seq": 4, "seats": [{"kind": "person"}]}


def test_unknown_fields_and_values_are_kept():
    state = State.read({**STATE, "status": "paused", "seats": [{"kind": "team"}], "mood": "calm"})
    assert (state.status, state.seats[0].kind, state.mood) == ("paused", "team", "calm")
    assert not state.over


def test_unknown_legal_entries_are_left_out_and_unknown_fields_are_not_sent_back():
    known = {"action": {"type": "bank", "hold": [0], "flair": 1}, "points": 100, "odds": 0.5}
    strange = [{"action": {"type": "double", "hold": "all"}, "points": 999}, {"offer": 1}, "pass"]
    [entry] = State.read({**STATE, "legal": [*strange, known]}).legal
    assert wire(entry) == {"type": "bank", "hold": [0]}


def test_an_unknown_event_counts_even_if_its_fields_have_other_shapes():
    event = Event.read({"seq": 5, "type": "cheered", "seat": 1, "points": "many", "dice": {}})
    assert (event.seq, event.type, event.seat, event.points) == (5, "cheered", 1, 0)
    with pytest.raises(sdk.BadAnswer, match="seq"):
        Event.read({"type": "cheered"})


def test_an_unknown_game_s_table_is_read_even_if_its_fields_have_other_shapes():
    table = {"dice": [[1, 2], [3]], "round": 2, "bid": {"face": 4}}
    read = State.read({**STATE, "game": "bluff", "table": table}).table
    assert (read.dice, read.round, read.bid) == ([], 2, {"face": 4})


def test_an_unknown_game_s_statistics_are_read():
    figures = {"poker_dice": {"played": 1}, "farkle": {}, "bluff": {"played": 3, "calls": 7}}
    stats = Stats.read({**figures, "mood": "calm"})
    assert (stats.of("bluff").played, stats.of("bluff").calls) == (3, 7)
    assert (stats.of("poker_dice"), stats.of("absent").played) == (stats.poker_dice, 0)


def test_a_feed_drops_repeats_and_refuses_gaps():
    def update(*seqs):
        events = [{"seq": seq, "type": "rolled"} for seq in seqs]
        return Update.read({"match": "m", "events": events, "state": {**STATE, "seq": seqs[-1]}})

    feed = Feed(Channel("match", "m"), 4, print, print)
    assert not feed.offer(update(6))
    assert feed.offer(update(3, 4))
    assert (feed.seq, feed.backlog) == (4, 0)
    assert feed.offer(update(4, 5))
    assert feed.seq == 5


@pytest.mark.parametrize(
    ("code", "status", "kind"),
    [
        ("stale_seq", 409, sdk.StaleSeq),
        ("match_full", None, sdk.MatchFull),
        ("table_wobbles", 409, sdk.Conflict),
        ("too_clever", 422, sdk.InvalidRequest),
        ("", 504, sdk.Unavailable),
        ("teapot", 418, sdk.DicehallError),
    ],
)
def test_an_error_goes_by_its_code_and_otherwise_by_its_status(code, status, kind):
    error = from_problem({"code": code, "detail": "Why."}, status)
    assert (type(error), error.detail) == (kind, "Why.")
    assert error.code == (code or "unavailable")


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("localhost:8000", "http://localhost:8000"),
        (" HTTP://Example.org:80/ ", "http://example.org"),
        ("https://example.org:443/dice/", "https://example.org/dice"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_server_has_one_spelling(typed, address):
    assert server_address(typed) == address


@pytest.mark.parametrize("typed", ["", "ftp://example.org", "http://", "host:port", "a b", "[::1"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="not a server's address"):
        server_address(typed)


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        ("abc_1-Z", None),
        ("https://example.org/dice/m/abc_1-Z/", "https://example.org/dice"),
        (" <http://example.org/m/abc_1-Z?from=chat> ", "http://example.org"),
        ("example.org:8000/m/abc_1-Z.", "http://example.org:8000"),
    ],
)
def test_a_match_is_found_in_a_link_as_people_paste_it(typed, server):
    assert parse_match(typed) == (server, "abc_1-Z")


def test_links_that_work_only_here_are_told_from_the_rest():
    local = ["127.0.0.1:8000", "127.8.8.8", "localhost", "a.localhost", "[::1]", "0.0.0.0"]
    shared = ["192.168.1.9:8000", "example.org", "localhost.example.org"]
    assert [host for host in local + shared if is_local(f"http://{host}/m/x")] == local


def test_text_cannot_command_a_terminal():
    assert printable("a\x1b[2J\x9b\nb\u202e 名 👩‍👧") == "a�[2J� b� 名 👩‍👧"
