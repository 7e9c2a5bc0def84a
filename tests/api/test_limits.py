import pytest

from dicehall.api.addresses import client_address
from dicehall.errors import CannotStart
from dicehall.settings import load_settings
from tests.support.wire import PASSWORD, RESIGN, ROLL, eventually, refusal

LIMITED = (429, "rate_limited")


async def test_guests_registrations_and_logins_are_limited_by_address(serve):
    server = await serve(rate_guests="2/hour", rate_registrations="2/hour", rate_logins="2/hour")
    for path in ("/v1/guests", "/v1/accounts", "/v1/logins"):
        bodies = [{"name": f"Player {n}", "password": PASSWORD} for n in range(3)]
        bodies = [{}] * 3 if path == "/v1/guests" else bodies
        forged = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3)]
        await server.nobody.post(path, bodies[0], headers=forged[0])
        await server.nobody.post(path, bodies[1], headers=forged[1])
        response = await server.nobody.request("POST", path, bodies[2], headers=forged[2])
        assert refusal(response) == LIMITED
        assert 0 < int(response.headers["retry-after"]) <= 3600


@pytest.mark.parametrize(
    ("rates", "named"),
    [("9/minute;2/hour", "2 per 1 hour"), ("9/hour; 2/minute", "2 per 1 minute")],
)
async def test_each_of_several_rates_applies(serve, rates, named):
    server = await serve(rate_guests=rates)
    await server.guest(), await server.guest()
    response = await server.nobody.request("POST", "/v1/guests", {})
    assert (refusal(response), named in response.json()["detail"]) == (LIMITED, True)


@pytest.mark.parametrize(
    "given", [{"rate_chat": "5/second;0/minute"}, {"rate_socket_messages": "5/second;9/minute"}]
)
def test_rates_that_cannot_all_apply_are_refused(given):
    with pytest.raises(CannotStart, match=next(iter(given))):
        load_settings(**given)


async def test_behind_a_trusted_proxy_each_client_has_its_own_limit(serve):
    nobody = (await serve(rate_guests="1/hour", trusted_proxies="127.0.0.1")).nobody
    for client in ("192.0.2.1", "192.0.2.2"):
        await nobody.post("/v1/guests", headers={"X-Forwarded-For": client})
    forged = {"X-Forwarded-For": "192.0.2.9, 192.0.2.1"}
    assert await nobody.refused("POST", "/v1/guests", {}, headers=forged) == LIMITED


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        ("10.0.0.1", "192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("192.0.2.7", "192.0.2.1", "192.0.2.7"),
        ("::ffff:10.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("10.0.0.1", "192.0.2.1:4711, 10.0.0.2:80", "192.0.2.1"),
        ("10.0.0.1", "[2001:db8::1]:4711", "2001:db8::/64"),
        ("10.0.0.1", "[2001:db8::1]", "2001:db8::/64"),
        ("10.0.0.1", "2001:db8:0:1::4711", "2001:db8:0:1::/64"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_not_a_trusted_proxy(peer, header, address):
    assert client_address(peer, [header], "10.0.0.0/8") == address


async def test_actions_are_limited_by_account_over_both_doors(serve):
    match, ada, bo = await (await serve(rate_actions="2/hour")).table()
    socket = await ada.socket()
    await ada.act(match, ROLL)
    await socket.ask("act", match=match, action=ROLL)
    assert await ada.act_refused(match, ROLL) == LIMITED
    error = await socket.ask("act", match=match, action=ROLL)
    assert (error["code"], error["retry_after"] > 0) == ("rate_limited", True)
    assert (await bo.act(match, RESIGN))["events"][0]["seq"] == 6


async def test_socket_messages_are_limited(serve):
    socket = await (await serve(rate_socket_messages="3/hour")).nobody.socket()
    answers = [await socket.ask("ping") for _ in range(3)]
    assert [answer.get("code") for answer in answers] == [None, None, "rate_limited"]


CAPS = {"max_open_matches": 2, "max_subscriptions": 1, "max_sockets_per_account": 1}


async def test_caps_refuse_one_more_until_one_is_let_go(serve):
    server = await serve(**CAPS)
    ada = await server.guest()
    first, second = [(await ada.create())["id"] for _ in "12"]
    assert await ada.refused("POST", "/v1/matches", {"game": "farkle", "opponents": []}) == LIMITED
    await ada.act(first, RESIGN)
    await ada.create()

    socket = await ada.socket()
    await socket.subscribe(first)
    await socket.subscribe(first)
    assert (await socket.ask("subscribe", match=second))["code"] == "rate_limited"
    await socket.ask("unsubscribe", match=first)
    await socket.subscribe(second)

    extra = await server.connect()
    assert (await extra.ask("hello", token=ada.token))["code"] == "rate_limited"
    assert await extra.close_code() == 1013


async def test_no_rate_limits_lifts_the_limits_and_the_caps(serve):
    tight = {"rate_guests": "1/hour", "rate_socket_messages": "1/hour", **CAPS}
    server = await serve(no_rate_limits=True, **tight)
    ada, _ = await server.guest(), await server.guest()
    _, socket = await ada.socket(), await ada.socket()
    for _ in range(3):
        assert (await socket.subscribe((await ada.create())["id"]))["state"]["seq"] == 2


async def test_a_limit_lifts_when_its_window_ends(serve):
    nobody = (await serve(rate_guests="1/2 seconds")).nobody

    async def answered(status):
        return (await nobody.request("POST", "/v1/guests", {})).status_code == status

    await eventually(lambda: answered(429))
    await eventually(lambda: answered(201))
