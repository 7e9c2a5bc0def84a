"""One node's features, wired together."""

from collections.abc import Callable

from platformdirs import user_cache_path

from dicehall.accounts import Accounts
from dicehall.admission import Gate
from dicehall.chat import Chat
from dicehall.coach import Coach
from dicehall.coach.solving_ahead import solve_ahead
from dicehall.core import Core
from dicehall.core.resolver import Resolver
from dicehall.deals import Deals
from dicehall.deliveries import Deliveries
from dicehall.lobby import Lobby
from dicehall.maintenance.cleanup import Cleanup
from dicehall.maintenance.packing import Packer
from dicehall.matches import Matches
from dicehall.matches.player_notices import PlayerNotices
from dicehall.matches.recordings import keep_good_games
from dicehall.matches.totals import keep_totals
from dicehall.moderation import Moderation
from dicehall.notices import Notices
from dicehall.practice import Practice
from dicehall.privacy import Deletions
from dicehall.ratings import Ratings
from dicehall.reminders import StartReminders, TurnReminders
from dicehall.results import Results
from dicehall.seasons import Seasons
from dicehall.tournaments import Tournaments


class Hall:
    def __init__(self, core: Core, resolver: Resolver | None = None) -> None:
        self.core = core
        self.is_connected: Callable[[str], bool] = lambda _: False
        """Whether an account has a socket on this node. The socket layer supplies it."""
        self.accounts = Accounts(core)
        self.notices = Notices(core)
        self.coach = Coach(core.settings.cache_dir or user_cache_path("dicehall"), work=core.work)
        self.matches = Matches(core, self.accounts, self.coach.choose)
        PlayerNotices(self.matches.listeners, self.notices)
        keep_good_games(self.matches.listeners)
        keep_totals(self.matches.listeners)
        solve_ahead(self.matches.listeners, core.jobs, self.coach)
        self.ratings = Ratings(core, self.matches.listeners)
        self.deals = Deals(core, self.matches)
        self.practice = Practice(core, self.matches, self.coach)
        self.chat = Chat(core, self.matches)
        self.lobby = Lobby(core, self.matches, self.notices, lambda who: self.is_connected(who))
        self.tournaments = Tournaments(core, self.matches, self.notices)
        self.seasons = Seasons(core, self.tournaments)
        self.gate = Gate(core)
        self.moderation = Moderation(core, self.accounts, self.chat, self.tournaments)
        TurnReminders(core, self.matches, self.notices)
        StartReminders(core, self.notices)
        results = Results(core, self.matches.listeners)
        self.deliveries = Deliveries(core, self.notices, self.tournaments, results, resolver)
        self.deletions = Deletions(core, self.accounts, self.matches, self.tournaments)
        self.accounts.changes.listeners += [
            self.ratings.account_changed,
            self.lobby.account_changed,
        ]
        self.cleanup = Cleanup(core)
        self.packer = Packer(core)

    async def start(self) -> None:
        await self.core.start()
        await self.coach.start()
        self.core.jobs.start()

    async def close(self) -> None:
        await self.core.close()
        self.deliveries.close()
        await self.coach.close()
        self.accounts.passwords.close()
