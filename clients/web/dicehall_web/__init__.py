"""The static files of the web client."""
