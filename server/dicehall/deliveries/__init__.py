"""Webhooks and Web Push: news that the hall posts to addresses that its users give it."""

from dicehall.deliveries.service import Deliveries

__all__ = ["Deliveries"]
