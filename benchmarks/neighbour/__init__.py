"""The two sides of the `neighbours` scenario: a guest who asks for too much, and the others."""
