"""The Dicehall SDK."""
