"""The API's specifications, made from the routes and models that the server works with."""

from dicehall.api.specs.asyncapi import asyncapi
from dicehall.api.specs.openapi import openapi

__all__ = ["asyncapi", "openapi"]
