"""The server as a process: its event loop, signals, addresses, garbage collection and workers."""
