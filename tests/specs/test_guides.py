"""The pages for client authors, followed to the letter."""

import json
import re

from dicehall.api import specs
from dicehall.api.socket.messages import MESSAGE
from dicehall.games.event_shapes import event_shapes
from tests.support import pages

PROTOCOL = (pages.ROOT / "docs/protocol.md").read_text(encoding="utf-8")


async def test_the_tutorial_builds_a_client_that_survives_chaos(serve_process, tmp_path):
    async def on_its_own_database(*flags):
        return await serve_process(*flags, database=f"sqlite:///{tmp_path}/{len(flags)}.db")

    await pages.follow(pages.blocks("tutorial.md"), tmp_path, {}, on_its_own_database)


async def test_curl_and_a_generated_typescript_client_each_play_a_match(server, tmp_path):
    await pages.follow(pages.blocks("other-languages.md"), tmp_path, {8000: server.port})


async def test_the_protocols_examples_print_what_it_says(server, tmp_path):
    steps = [block for block in pages.blocks("protocol.md") if block.name != "socket"]
    await pages.follow(steps, tmp_path, {8000: server.port})


async def test_the_protocols_socket_conversation_takes_place(server):
    ada = await server.guest()
    match = (await ada.create())["id"]
    socket = await server.connect()
    (conversation,) = [block for block in pages.blocks("protocol.md") if block.name == "socket"]
    for line in conversation.text.replace("TOKEN", ada.token).replace("MATCH", match).splitlines():
        message = json.loads(line[2:])
        if line.startswith(">"):
            await socket.send(**message)
        else:
            while (got := await socket.next())["type"] == "presence":
                pass
            assert as_far_as(message, got) == message


def as_far_as(shown, whole):
    if isinstance(shown, dict):
        return {key: as_far_as(value, whole[key]) for key, value in shown.items()}
    if isinstance(shown, list):
        return [as_far_as(*pair) for pair in zip(shown, whole, strict=True)]
    return whole


def test_the_protocol_lists_every_error_with_its_status():
    listed = set(re.findall(r"(?m)^\| (\d{3}) \| `(\w+)`", PROTOCOL))
    samples = [each["value"] for each in specs.openapi()["components"]["examples"].values()]
    assert listed == {(str(sample["status"]), sample["code"]) for sample in samples}


def test_the_protocol_names_every_event_and_message():
    messages = [each["name"] for each in specs.asyncapi()["components"]["messages"].values()]
    events = event_shapes()
    assert [name for name in (*messages, *events) if f"`{name}`" not in PROTOCOL] == []


def test_the_protocols_actions_are_well_formed():
    actions = re.findall(r'(?m)^\| `(\{"type.*?)` \|', PROTOCOL)
    parsed = [MESSAGE.validate_json(f'{{"type":"act","match":"m","action":{a}}}') for a in actions]
    assert [message.action.type for message in parsed] == ["roll", "score", "bank", "resign"]
