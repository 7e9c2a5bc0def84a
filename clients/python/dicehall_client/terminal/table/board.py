"""The part of the table that differs from one kind of game to another."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rich.text import Text

from dicehall_client.models.actions import Action
from dicehall_client.models.games import Game
from dicehall_client.models.matches import State
from dicehall_client.terminal.table.scene import Scene

Keys = list[tuple[str, str]]

DIE_KEYS = "123456789"


class Board(ABC):
    """Turns keys into actions. It knows no rules: the state's `legal` says what may be done."""

    side_width: ClassVar[int]
    held_dice_stay: ClassVar[bool]
    """Whether held dice are still on the table after the next roll."""

    def __init__(self, game: Game, state: State, account_id: str) -> None:
        self.game = game
        self.scene = Scene(game, state, account_id, held_dice_stay=self.held_dice_stay)
        self.side_height = 21
        """The lines of the side panel: this many on the smallest screen."""

    @property
    def die_keys(self) -> str:
        """The keys that hold a die, such as `1-5`."""
        return f"1-{DIE_KEYS[: self.game.dice][-1]}"

    @abstractmethod
    def help(self) -> str:
        """The rules in brief, and the keys of this kind of game."""

    @abstractmethod
    def progress(self) -> str:
        """How far the match has got, for the title bar."""

    @abstractmethod
    def prompt(self) -> Text:
        """Up to two lines under the dice."""

    @abstractmethod
    def side(self) -> Text:
        """The scores, and the choices with what each would bring."""

    @abstractmethod
    def keys(self) -> Keys:
        """The keys that would do something on the player's own move."""

    @abstractmethod
    def step(self, by: int) -> None:
        """Move through the choices."""

    @abstractmethod
    def click(self, line: int) -> Action | None:
        """Pick the choice on a line of the side panel; a second click may make the move."""

    @abstractmethod
    def action(self, key: str) -> Action | str | None:
        """The move that `roll`, `enter` or `bank` stands for now, or why there is none."""

    def can_hold(self) -> bool:
        return bool(self.scene.dice)

    def suggest(self, action: Action) -> None:
        """Set the table up so that one more key makes this move."""
        self.scene.held = set(action.hold or ())
