ROUTES = """
GET    /v1/formats                                          200 200 200 200 403
"""
