"""Queries whose SQL is written once, for those that nearly every request makes.

Django takes several times longer to turn a queryset into SQL, and to plan its rows, than the
database takes to answer it. No result is kept: each call asks the database.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import count
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet
from django.db.models import query as querying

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
        queryset = query(*keys)
        self._compiler = compiler = queryset.query.get_compiler(queryset.db)
        self._sql, self._params = compiler.as_sql()
        self._stand_ins = list(_flat(keys))
        if not set(self._stand_ins) <= set(map(str, self._params)):
            raise TypeError(f"{query.__name__} does more with a key than filter by it.")
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        self._shape = _shape_of(queryset, compiler)

    def run(self, keys: list[Any]) -> list[Row]:
        given = dict(zip(self._stand_ins, keys, strict=True))
        # This thread's connection. The compiler's own is asked for nothing but its settings.
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [given.get(str(param), param) for param in self._params])
            rows = cursor.fetchall()
        return list(map(self._shape, self._compiler.apply_converters(rows, self._converters)))


def _shape_of(queryset: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """What the queryset would make of one row of columns."""
    kind = queryset._iterable_class
    is_plain = kind is querying.ModelIterable and not queryset.query.annotation_select
    if kind is querying.FlatValuesListIterable:
        return itemgetter(0)
    if kind is querying.ValuesListIterable and not compiler.has_extra_select:
        return tuple
    if not is_plain or queryset._prefetch_related_lookups:
        raise TypeError("Only `values_list`, and models with `select_related`, can be prepared.")
    own = compiler.klass_info["select_fields"]
    names = [compiler.select[place][0].target.attname for place in own]
    populators = querying.get_related_populators  # type: ignore[attr-defined]  # The stub omits it.
    related = populators(compiler.klass_info, compiler.select, queryset.db)
    from_db, alias = queryset.model.from_db, queryset.db

    def instance(row: Sequence[Any]) -> Any:
        made = from_db(alias, names, row[own[0] : own[-1] + 1])
        for populator in related:
            populator.populate(row, made)
        return made

    return instance


def _flat(keys: Any) -> Iterator[Any]:
    for key in keys:
        yield from key if isinstance(key, list) else [key]
