from tests.hosting.conftest import host, new_host

__all__ = ["host", "new_host"]
