ROUTES = """
GET    /v1/results                                          200 200 200 200 403
"""
