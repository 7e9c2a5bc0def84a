"""`dicehall reference`."""

import typer


def reference() -> None:
    """Print the Python SDK's reference: every call and model, with its signature."""
    from dicehall_client.reference import markdown

    typer.echo(markdown(), nl=False)
