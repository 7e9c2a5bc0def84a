"""The request and answer models that several routes, or the socket, share."""
