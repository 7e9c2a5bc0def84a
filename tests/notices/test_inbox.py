"""Notices in words, and which of them have been read."""

from typing import get_args

import pytest

from dicehall.api.models.accounts import Notice
from dicehall.notices.wording import KINDS
from tests.support.wire import RESIGN, start_match


def test_every_kind_of_notice_has_its_words():
    assert set(KINDS) == set(get_args(Notice.model_fields["kind"].annotation))


@pytest.mark.both_databases
async def test_what_was_missed_is_told_in_words_and_stays_unread_until_it_is_marked(server):
    ada, bo = await server.guest("Ada"), await server.guest("{Bo}")
    declined = (await ada.create("farkle", [{"kind": "invite", "account_id": bo.id}]))["id"]
    await bo.post(f"/v1/matches/{declined}/decline")
    ended = await start_match([ada, bo])
    await bo.act(ended, RESIGN)

    first = await ada.get("/v1/me/inbox", limit=2)
    rest = await ada.get("/v1/me/inbox", cursor=first["next"])
    assert [(each["text"], each["link"]) for each in first["notices"] + rest["notices"]] == [
        ("Your Poker Dice match with {Bo} has ended. You won.", f"/m/{ended}"),
        ("Your Poker Dice match with {Bo} is ready.", f"/m/{ended}"),
        ("The invitation to your Farkle match with {Bo} was declined.", f"/m/{declined}"),
    ]
    assert (first["unread"], rest["next"]) == (3, None)

    for _ in range(2):
        await ada.post("/v1/me/inbox/read", {"notice_ids": [first["notices"][1]["notice_id"], 7]})
    inbox = await ada.get("/v1/me/inbox")
    assert ([each["is_read"] for each in inbox["notices"]], inbox["unread"]) == ([0, 1, 0], 2)
    assert not any(each["is_read"] for each in (await bo.get("/v1/me/inbox"))["notices"])

    await bo.post("/v1/me/deletion")
    assert "Bo" not in str(await ada.get("/v1/me/inbox"))
    await server.pass_time(31 * 86_400)
    assert await ada.get("/v1/me/inbox") == {"notices": [], "unread": 0, "next": None}
