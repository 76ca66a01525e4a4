from tests.hosting.conftest import host

__all__ = ["host"]
