from dicehall.maintenance.cleanup import Cleanup as Operations

__all__ = ["Operations"]
