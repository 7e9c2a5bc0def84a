"""Costly work, shared fairly between those who ask for it."""

from dicehall.core.work.fair_queue import FairQueue
from dicehall.core.work.requester import Abandoned, Requester, requester
from dicehall.core.work.service import SharedWork

__all__ = ["Abandoned", "FairQueue", "Requester", "SharedWork", "requester"]
