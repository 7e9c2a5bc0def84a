ROUTES = """
GET    /healthz                                             200 200 200 200 403
GET    /livez                                               200 200 200 200 403
GET    /v1/server                                           200 200 200 200 403
"""

# A second `hello` is refused with 422.
MESSAGES = """
hello        422 422 422 422
ping         200 200 200 200
"""
