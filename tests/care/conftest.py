from tests.parties.conftest import maren, runner

__all__ = ["maren", "runner"]
