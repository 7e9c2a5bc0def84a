"""Dicehall: an authoritative, durable server for dice games."""

__version__ = "0.2.0"
