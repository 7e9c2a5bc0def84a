"""What a webhook promises: all that was committed arrives, with a stable id, and no more."""

from collections import defaultdict


def due_deliveries_arrived(history, outcome):
    if missing := _due(history, outcome) - {_subject(post) for post in history.posts}:
        yield f"{len(missing)} never arrived, such as {min(missing, key=str)}"


def only_what_was_committed_was_delivered(history, outcome):
    due = _due(history, outcome)
    for post in history.posts:
        match = post.body["data"].get("match")
        if _subject(post) not in due or (match and match not in outcome.states):
            yield f"the service does not hold what it posted: {post}"


def deliveries_kept_their_ids(history, outcome):
    ids, subjects = defaultdict(set), defaultdict(set)
    for post in history.posts:
        ids[_subject(post)].add(post.id)
        subjects[post.id].add(_subject(post))
    for one, several in (ids | subjects).items():
        if len(several) > 1:
            yield f"{one} came with {several}"


def _subject(post):
    """Whose webhook it is, the type of the news, and which one of that type."""
    data = post.body["data"]
    if pairing := data.get("pairing"):
        which = pairing["id"], *pairing["result"]["winners"]
    else:
        which = (data["notice_id"], data.get("match")) if "notice_id" in data else data.get("round")
    return post.owner, post.body["type"], which


def _due(history, outcome):
    due = {
        (account, notice["kind"], (notice["notice_id"], notice.get("match")))
        for account, notices in outcome.notices.items()
        for notice in notices
    }
    for tournament in history.with_webhooks & outcome.tournaments.keys():
        due |= {(tournament, f"tournament_{step}", None) for step in ("started", "finished")}
        for pairing in outcome.tournaments[tournament]["pairings"]:
            decided = pairing["id"], *pairing["result"]["winners"]
            due.add((tournament, "pairing_decided", decided))
            due.add((tournament, "round_started", pairing["round"]))
    return due
