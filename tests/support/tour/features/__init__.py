"""Each module here has `async def visit(tour)`, which uses one feature's routes and messages.

They run in alphabetical order, and none may rely on another. Each leaves Ada and Bo able to play.
"""
