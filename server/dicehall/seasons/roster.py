"""Who a season's members are, and which of them each entry is.

An entry that was made from the list of members is linked to its member. Any other is matched by
its account and then by its name, or else becomes a new member. That is worked out afresh on each
reading, so tournaments need know nothing of seasons, and is stored before the season is changed.
"""

from itertools import count

from dicehall.checkpoints import checkpoint
from dicehall.errors import NotFound
from dicehall.seasons.records import Appearance, Member, Stored
from dicehall.tournaments.requests import MAX_ENTRY_NAME
from dicehall.wire import name_key


class Roster:
    """Never changed once made."""

    def __init__(self, stored: Stored) -> None:
        self.members = {member.id: member for member in stored.members}
        self.links: dict[str, str] = {}
        """Each entry's member."""
        self.accounts: dict[str, str] = {}
        """Each member's account: the last to play as it, unless a new link shut that one out."""
        self.entered_themselves: set[str] = set()
        self.by_name = {member.name_key: member.id for member in stored.members}
        self._by_account: dict[str, str] = {}
        for event, appearances in stored.appearances:
            known = {
                each.id: stored.links[each.id] for each in appearances if each.id in stored.links
            }
            present = set(known.values())
            for entry in appearances:
                checkpoint()
                member_id = known.get(entry.id)
                if member_id is None and event.started_at and entry.in_field:
                    member_id = self._match(entry, present) or self._add(entry)
                    present.add(member_id)
                if member_id is not None:
                    self.links[entry.id] = member_id
                    if entry.account_id or entry.id in stored.reissued:
                        self._follow_account(member_id, entry)
        self.listed = sorted(self.members.values(), key=lambda member: member.name_key)
        was_stored = {member.id for member in stored.members}
        self.unstored_members = [
            each for each in self.members.values() if each.id not in was_stored
        ]
        self.unstored_links = {e: m for e, m in self.links.items() if e not in stored.links}
        # Those of an event that is too large to be read are not known to be dead.
        self.dead_links = stored.links.keys() - self.links.keys() if stored.whole else set()

    def member(self, member_id: str) -> Member:
        if member_id not in self.members:
            raise NotFound("This season has no such member.")
        return self.members[member_id]

    def _match(self, entry: Appearance, present: set[str]) -> str | None:
        if (own := self._by_account.get(entry.account_id or "")) and own not in present:
            return own
        namesake = self.by_name.get(entry.name_key)
        # Anyone can take a name, so it proves nothing against an account, unless an organiser says.
        vouched_for = entry.claim_hash is not None or namesake not in self.accounts
        return namesake if vouched_for and namesake not in present else None

    def _add(self, entry: Appearance) -> str:
        name, key = entry.name, entry.name_key
        for number in count(2):
            if key not in self.by_name:
                break
            checkpoint()
            name = f"{entry.name[: MAX_ENTRY_NAME - 6]} ({number})"
            key = name_key(name)
        was_deleted = entry.name_key == entry.id
        active = not was_deleted and entry.left_because != "disqualified"
        self.members[entry.id] = Member(entry.id, name, key, entry.rating, active)
        self.by_name[key] = entry.id
        return entry.id

    def _follow_account(self, member_id: str, entry: Appearance) -> None:
        if earlier := self.accounts.pop(member_id, None):
            del self._by_account[earlier]
        self.entered_themselves.discard(member_id)
        if entry.account_id is not None:
            self.accounts.pop(self._by_account.get(entry.account_id, ""), None)
            self.accounts[member_id], self._by_account[entry.account_id] = (
                entry.account_id,
                member_id,
            )
            if entry.claim_hash is None:
                self.entered_themselves.add(member_id)
