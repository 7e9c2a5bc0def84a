import asyncio
import json
from socket import MSG_PEEK, create_connection

import pytest

from tests.support.wire import ROLL, Player, refusal

NONSENSE = [
    b"{",
    b"[]",
    b"null",
    b"\xff\xfe{}",
    b'{"name": 5}',
    b'{"name": "a", "admin": true}',
    b'{"name": "\\ud800"}',
    b'{"\\ud800": 1}',
    b'{"name": "a\\u0000b"}',
    b'{"name": NaN}',
    b'{"seq": ' + b"9" * 5000 + b"}",
    b"[" * 30_000,
    b'{"name":' * 5000 + b"1" + b"}" * 5000,
]


async def test_nonsense_in_a_body_is_invalid_and_changes_nothing(server):
    match, ada, _ = await server.table()
    before = await ada.get("/v1/me/matches")
    paths = ["/v1/guests", "/v1/matches", f"/v1/matches/{match}/actions", "/v1/games/farkle/score"]
    for path in paths:
        for body in NONSENSE:
            assert await ada.refused("POST", path, content=body) == (422, "invalid_request"), body[
                :40
            ]
    for seq in (True, "3", 3.5, -1, 10**30):
        assert await ada.act_refused(match, ROLL, seq) == (422, "invalid_request")
    assert await ada.get("/v1/me/matches") == before


async def test_nonsense_in_a_path_or_query_is_refused(server):
    match, ada, _ = await server.table()
    for bad in ("%00", "%ED%A0%80", "x" * 3000, "%27%20OR%201=1"):
        assert await ada.refused("GET", f"/v1/matches/{bad}") == (404, "not_found")
    for query in ("after=-1", "after=x", f"after={10**30}", "limit=0", "limit=1001"):
        path = f"/v1/matches/{match}/events?{query}"
        assert await ada.refused("GET", path) == (422, "invalid_request")
    for query in ("status=lost", "cursor=%00"):
        assert await ada.refused("GET", f"/v1/me/matches?{query}") == (422, "invalid_request")
    assert (await ada.get(f"/v1/matches/{match}/events", after=2**52))["events"] == []


async def test_nonsense_on_the_socket_gets_an_error_and_leaves_it_open(server):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    texts = [body.decode("latin-1") for body in NONSENSE]
    texts += ['{"type": "dance"}', '{"type": "ping", "id": true}', '{"type": "hello"}']
    texts += [json.dumps({"type": "subscribe", "match": bad}) for bad in ("\0", "\ud800", 1)]
    for message in [*texts, json.dumps({"type": "ping"}).encode()]:
        await socket.connection.send(message)
        error = await socket.next("error")
        assert (error["code"], error["id"]) == ("invalid_request", None), message[:40]
    error = await socket.ask("act", match=match, action={**ROLL, "dice": [6]})
    assert (error["code"], error["match"]) == ("invalid_request", match)
    assert "dice" in error["detail"]
    assert (await socket.subscribe(match))["state"]["seq"] == 3


async def raw_exchange(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request)
    answer = await asyncio.wait_for(reader.read(), 30)
    writer.close()
    return answer


async def test_a_large_body_is_refused_before_it_has_all_been_sent(server):
    head = b"POST /v1/guests HTTP/1.1\r\nHost: x\r\n"
    declared = head + b"Content-Length: 99999999\r\n\r\n{"
    chunked = head + b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b" " * 65_537
    for request in (declared, chunked):
        answer = await raw_exchange(server, request)
        assert answer.startswith(b"HTTP/1.1 413")
        assert b'"code":"too_large"' in answer
    at_the_limit = b"{}".ljust(65_536)
    assert (await server.nobody.request("POST", "/v1/guests", content=at_the_limit)).is_success


@pytest.mark.parametrize(("path", "status"), [("guests", 413), ("matches", 401), ("nothing", 404)])
async def test_a_client_that_reads_only_after_sending_its_body_gets_the_refusal(
    server, path, status
):
    def post():
        head = f"POST /v1/{path} HTTP/1.0\r\nContent-Length: {2**20}\r\n\r\n"
        with create_connection(("127.0.0.1", server.port), 30) as client:
            client.sendall(head.encode())
            client.recv(1, MSG_PEEK)
            client.sendall(bytes(2**20))
            with client.makefile("rb") as answer:
                return answer.read()

    assert (await asyncio.to_thread(post)).startswith(b"HTTP/1.1 %d" % status)


async def test_a_refused_body_is_not_read_without_end(server):
    def post():
        with create_connection(("127.0.0.1", server.port), 30) as client:
            client.sendall(b"POST /v1/guests HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n")
            client.sendall(bytes(64 * 2**20))

    with pytest.raises(ConnectionError):
        await asyncio.to_thread(post)


async def test_a_large_message_closes_the_socket_before_it_has_all_been_sent(server):
    socket = await server.nobody.socket()
    await socket.connection.send('{"type": "ping"}'.ljust(65_536))
    await socket.next("pong")
    await socket.connection.send(['{"type":', ' "ping"}'])
    await socket.next("pong")
    socket.connection.transport.write(b"\x81\xff" + (10**9).to_bytes(8) + b"mask")
    assert await socket.close_code() == 1009
    fragmented = await server.nobody.socket()
    fragment = b"\xfe\xf0\x00mask" + b"x" * 0xF000  # neither is the last
    fragmented.connection.transport.write(b"\x01" + fragment + b"\x00" + fragment)
    assert await fragmented.close_code() == 1009


async def test_unknown_paths_and_methods_are_problems(server):
    assert await server.nobody.refused("GET", "/v1/nothing") == (404, "not_found")
    response = await server.nobody.request("PUT", "/v1/me")
    assert refusal(response) == (405, "method_not_allowed")
    assert {"GET", "PATCH"} <= set(response.headers["allow"].split(", "))


async def test_a_bad_token_is_401_everywhere_and_troubles_nobody(server):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    await socket.subscribe(match)
    impostor = Player(server, ada.token[:-1])
    for path in ("/v1/me", "/v1/games", f"/v1/matches/{match}"):
        assert await impostor.refused("GET", path) == (401, "unauthenticated")
    assert await impostor.act_refused(match, ROLL) == (401, "unauthenticated")
    basic = {"Authorization": f"Basic {ada.token}"}
    assert await server.nobody.refused("GET", "/v1/me", headers=basic) == (401, "unauthenticated")
    assert (await socket.ask("act", match=match, action=ROLL))["type"] == "ok"


async def test_another_origin_passes_preflight_and_can_read_errors(server):
    origin = {"Origin": "https://elsewhere.example"}
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    preflight = await server.http.options("/v1/matches", headers=origin | asked)
    assert preflight.is_success
    assert "idempotency-key" in preflight.headers["access-control-allow-headers"]
    for path, body, status in [("/v1/matches", b"", 401), ("/v1/guests", b" " * 65_537, 413)]:
        response = await server.http.post(path, content=body, headers=origin)
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (
            status,
            "*",
        )


async def test_games_and_scores_need_no_token(server):
    nobody = server.nobody
    games = {game["id"]: game for game in (await nobody.get("/v1/games"))["games"]}
    assert games["farkle"]["seats"] == {"min": 1, "max": 8}
    assert games["farkle"]["options"]["properties"]["entry"]["default"] == 500
    scores = (await nobody.post("/v1/games/poker_dice/score", {"dice": [2, 2, 5, 5, 5]}))["scores"]
    assert (len(scores), scores["full_house"], scores["fives"]) == (13, 25, 15)
    body = {"dice": [1, 1, 1], "options": {"table": "box"}}
    holds = (await nobody.post("/v1/games/farkle/score", body))["holds"]
    assert (len(holds), holds[0]) == (7, {"hold": [0, 1, 2], "points": 300})
    assert await nobody.post("/v1/games/farkle/score", {"dice": [2, 3]}) == {"holds": []}
    for dice in ([1, 2, 3, 4], [1, 2, 3, 4, 7]):
        refused = await nobody.refused("POST", "/v1/games/poker_dice/score", {"dice": dice})
        assert refused == (422, "invalid_request")
    assert (await nobody.get("/v1/server"))["limits"]["max_body_bytes"] == 65_536
