"""Looking after the database: clean-up, backups, and copying it to another."""
