ROUTES = """
GET    /docs                                                200 200 200 200 403
GET    /v1/openapi.json                                     200 200 200 200 403
GET    /v1/asyncapi.json                                    200 200 200 200 403
"""
