from tests.api.permissions import Sample

ROUTES = """
POST   /v1/qr                                               200 200 200 200 403
"""


async def samples(scene):
    return {"/qr": Sample({"text": "dice"})}
