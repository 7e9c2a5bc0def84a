"""Alembic migrations for the Dicehall database."""
