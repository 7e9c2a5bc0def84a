"""The built-in formats, each in a file of its own. `pairing.registry` registers them."""
