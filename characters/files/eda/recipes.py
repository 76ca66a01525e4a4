"""This module loads the quick start's recipes from their fixture."""

from functools import cache

import yaml
from pydantic import TypeAdapter

from characters.engine.recipes import Recipes
from eda_site.paths import FIXTURES


@cache
def recipes() -> Recipes:
    text = (FIXTURES / "quick-start" / "recipes.yaml").read_bytes()
    return TypeAdapter(Recipes).validate_python(yaml.safe_load(text))
