ROUTES = """
GET    /metrics                                             200 200 200 200 403
"""
