from tests.engine.data.fakes import library, yahoo

__all__ = ["library", "yahoo"]
