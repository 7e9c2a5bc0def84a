"""Who is calling: accounts, their passwords and their tokens."""

from dicehall.accounts.identity import Account, Caller
from dicehall.accounts.service import Accounts

__all__ = ["Account", "Accounts", "Caller"]
