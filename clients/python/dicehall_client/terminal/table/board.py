"""The part of the table that differs from game to game."""

from abc import ABC, abstractmethod

from rich.text import Text

from dicehall_client.models.actions import Action
from dicehall_client.terminal.table.scene import Scene

Keys = list[tuple[str, str]]


class Board(ABC):
    """Turns keys into actions. It knows no rules: the state's `legal` says what may be done."""

    dice_count: int
    help: str

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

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
