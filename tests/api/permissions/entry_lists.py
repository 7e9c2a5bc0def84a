from tests.api.permissions import Sample

ROUTES = """
POST   /v1/tournaments/{id}/entries/import                  401 404 403 403 403
POST   /v1/tournaments/{id}/entries/import/columns          401 404 403 403 403
"""


async def samples(scene):
    return dict.fromkeys(("/import", "/import/columns"), Sample(content=b"name\nFlo\n"))
