"""The WebSocket: its messages, its logic, and apart from those, its transport."""
