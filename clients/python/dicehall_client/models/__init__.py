"""What the server sends, as Pydantic models that tolerate whatever a newer server adds."""
