"""This module loads the quick start's recipes and concepts from their fixtures."""

from functools import cache

import yaml
from pydantic import TypeAdapter

from characters.engine.concepts import Concept
from characters.engine.recipes import Recipes
from eda_site.paths import FIXTURES


@cache
def recipes() -> Recipes:
    text = (FIXTURES / "quick-start" / "recipes.yaml").read_bytes()
    return TypeAdapter(Recipes).validate_python(yaml.safe_load(text))


@cache
def concepts() -> tuple[Concept, ...]:
    text = (FIXTURES / "quick-start" / "concepts.yaml").read_bytes()
    return TypeAdapter(tuple[Concept, ...]).validate_python(yaml.safe_load(text))
