"""Queries whose SQL is written once, for those that nearly every request makes.

Django takes several times longer to turn a queryset into SQL than the database takes to answer it.
No result is kept: each call asks the database.
"""

from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import QuerySet

Keys = ParamSpec("Keys")
Row = TypeVar("Row")

# Stand-ins for the keys count up from here: a number that no query has a use of its own for.
_FIRST_STAND_IN = 1_987_654_000


def prepared(query: Callable[Keys, QuerySet[Any, Row]]) -> Callable[Keys, list[Row]]:
    """Make a function that gives a queryset give its rows instead.

    Its arguments are positional, and each is a string, an integer or a list of them. It is run with
    stand-ins, so it must do nothing with them but compare columns with them.
    """

    @lru_cache(maxsize=64)
    def statement(*lengths: int | None) -> _Statement[Row]:
        return _Statement(query, lengths)

    @wraps(query)
    def rows(*keys: Keys.args, **_: Keys.kwargs) -> list[Row]:
        lengths = (len(key) if isinstance(key, list) else None for key in keys)
        try:
            return statement(*lengths).run(list(_flat(keys)))
        except EmptyResultSet:
            return []

    return rows


class _Statement(Generic[Row]):
    def __init__(
        self, query: Callable[..., QuerySet[Any, Row]], lengths: tuple[int | None, ...]
    ) -> None:
        fresh = map(str, count(_FIRST_STAND_IN))
        keys = [next(fresh) if n is None else [next(fresh) for _ in range(n)] for n in lengths]
        self._queryset = query(*keys)
        self._compiler = self._queryset.query.get_compiler(self._queryset.db)
        self._sql, self._params = self._compiler.as_sql()
        self._stand_ins = list(_flat(keys))
        if not set(self._stand_ins) <= set(map(str, self._params)):
            raise TypeError(f"{query.__name__} does more with a key than filter by it.")

    def run(self, keys: list[object]) -> list[Row]:
        given = dict(zip(self._stand_ins, keys, strict=True))
        params = [given.get(str(param), param) for param in self._params]
        # Copies, since threads share the statement and each has its own connection.
        compiler: Any = copy(self._compiler)
        queryset: Any = self._queryset.all()
        compiler.connection = connections[queryset.db]
        compiler.as_sql = lambda: (self._sql, params)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)


def _flat(keys: Any) -> Iterator[Any]:
    for key in keys:
        yield from key if isinstance(key, list) else [key]
