"""Saved logins: one private file for each server and profile."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_config_path

from dicehall_client.errors import DicehallError
from dicehall_client.links import server_address


class LoginFileError(DicehallError):
    """A saved login cannot be read or written."""

    code = "login_file"


@dataclass(frozen=True)
class SavedLogin:
    token: str = field(repr=False)
    name: str
    last_notice: int = 0
    """The newest notice that the person has been shown."""


class LoginFile:
    def __init__(self, server: str, profile: str = "default") -> None:
        home = Path(os.environ.get("DICEHALL_CONFIG_DIR") or user_config_path("dicehall"))
        self.profile = profile
        self._folder = home / "logins"
        name = (
            f"{quote(profile, safe='', errors='replace')}@{quote(server_address(server), safe='')}"
        )
        self.path = self._folder / f"{name}.json"

    def load(self) -> SavedLogin | None:
        try:
            saved = json.loads(self.path.read_bytes())
            match saved:
                case {"token": str(token), "name": str(name)}:
                    return SavedLogin(token, name, int(saved.get("last_notice", 0)))
            raise ValueError("it has no token and name")
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError) as error:
            raise LoginFileError(
                f"The saved login {self.path} cannot be read ({error}). Mend it, or delete it."
            ) from error

    def save(self, login: SavedLogin) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_json(self.path, asdict(login))
        except OSError as error:
            raise LoginFileError(
                f"The login cannot be saved in {self._folder} ({error.strerror}). "
                "Set DICEHALL_CONFIG_DIR to a folder that you can write to."
            ) from error

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)


def write_json(path: Path, document: object) -> None:
    """Replace a file all at once, with one that only its owner can read."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with open(handle, "w", encoding="utf-8") as file:
            json.dump(document, file, indent=1)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
