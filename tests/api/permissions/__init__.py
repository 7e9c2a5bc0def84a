"""What each kind of caller must get from every route and socket message: a file for each feature.

Ada sits at a table with Bo, and organises a tournament in which she also plays. The callers:

    nobody      has no token
    stranger    is logged in, but the table and the tournament are private
    spectator   is logged in, and they are public
    read-only   is Ada, through a token with only the scope `read`
    banned      is Ada, once she has been banned

Every module here is found by itself, and may have any of these:

    ROUTES      A line for each route: method, path, and the status for each caller, in that order.
    MESSAGES    The same for socket messages, without `banned`, who gets no further than `hello`.
    samples     `async def samples(scene)` creates whatever the rows need. It returns a `Sample` for
                each row that needs one, under the end of the route's path or the message's type.

A status other than 401, 403 and 404 shows that the caller was let in. All the modules share one
scene, so a row must not spoil it for the others.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sample:
    """A well-formed request, since a 422 would come before any refusal."""

    body: dict = field(default_factory=dict)
    query: dict | None = None
    content: bytes | None = None
    """A body that is not JSON."""
    ids: dict = field(default_factory=dict)
    """Values for the path, in addition to the scene's `ids` or in place of them."""
