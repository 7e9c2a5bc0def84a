"""What the scenarios share: servers, the load generator, and the arithmetic."""
