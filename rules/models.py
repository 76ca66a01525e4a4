"""These tables hold the book and the packs. Each row is one `rules.book` value."""

from typing import Any, TypeVar

from django.db import models

from rules.book import BOOK

# This is the version of stored homebrew. In version 1, a book entry was replaced by hiding it
# beside a copy with a slug of its own.
VERSION = 2


class Pack(models.Model):
    """A pack is a set of rules: the book, or a party's homebrew."""

    slug = models.SlugField(primary_key=True)
    name = models.CharField(max_length=80)
    # Changes whenever a rule of the pack does: the key under which Rulebooks are cached.
    revision = models.CharField(max_length=64, blank=True)
    # The book's rules that a party does without, as "talent:iron-will".
    hidden = models.JSONField(default=list, blank=True)
    version = models.PositiveSmallIntegerField(default=VERSION)

    def __str__(self) -> str:
        return self.name


Row = TypeVar("Row", bound="Rule")


class RuleManager(models.Manager[Row]):
    """This manager finds a rule by its pack and slug, as fixtures name it."""

    def get_by_natural_key(self, pack: str, slug: str) -> Row:
        return self.get(pack=pack, slug=slug)


def list_field() -> "models.JSONField[Any, Any]":
    return models.JSONField(default=list, blank=True)


def optional_field() -> "models.JSONField[Any, Any]":
    return models.JSONField(null=True, blank=True)


class Rule(models.Model):
    """This abstract model has the columns that every kind of rule shares."""

    pack = models.ForeignKey(Pack, models.CASCADE, default=BOOK, related_name="+")
    slug = models.SlugField(max_length=100)
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    aliases = list_field()
    retired = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)

    objects = RuleManager["Rule"]()

    class Meta:
        abstract = True
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint("pack", "slug", name="%(class)s_slug_in_pack")]

    def __str__(self) -> str:
        return self.name

    def natural_key(self) -> tuple[str, str]:
        return str(self.pack_id), self.slug


class Attribute(Rule):
    """This table holds attributes."""


class Lineage(Rule):
    """This table holds lineages."""

    epithet = models.CharField(max_length=80, blank=True)
    attributes = models.JSONField()


class Heritage(Rule):
    """This table holds heritages."""

    trait = models.JSONField()
    skills = models.JSONField()
    silver = models.PositiveIntegerField()
    mementos = list_field()
    borrows = list_field()


class Skill(Rule):
    """This table holds skills."""

    attribute = models.SlugField()


class Style(Rule):
    """This table holds combat styles."""

    attribute = models.SlugField()


class Talent(Rule):
    """This table holds talents."""

    tier = models.PositiveSmallIntegerField()
    cost = models.CharField(max_length=20)
    tags = models.JSONField()
    purposes = list_field()
    prerequisites = list_field()
    choice = optional_field()
    uses = optional_field()
    effects = list_field()
    lasting = list_field()
    idle_without = models.SlugField(blank=True)
    idle_beside = models.SlugField(max_length=100, blank=True)


class Item(Rule):
    """This table holds items."""

    kind = models.SlugField()
    group = models.CharField(max_length=80, blank=True)
    price = models.PositiveIntegerField(null=True, blank=True)
    lot = models.PositiveIntegerField(default=1)
    unit = models.CharField(max_length=40, blank=True)
    requirement = optional_field()
    styles = list_field()
    damage = models.PositiveIntegerField(null=True, blank=True)
    range = models.PositiveIntegerField(null=True, blank=True)
    two_hands = models.BooleanField(default=False)
    tool = models.BooleanField(default=False)
    innate = models.BooleanField(default=False)
    service = models.BooleanField(default=False)
    defense = models.PositiveIntegerField(default=0)
    weight = models.SlugField(blank=True)
    consumable = models.BooleanField(default=False)
    uses = optional_field()
    effects = list_field()
    lasting = list_field()


class Spell(Rule):
    """This table holds spells."""

    ip = models.PositiveIntegerField()
    dos = models.PositiveIntegerField()
    damage = models.PositiveIntegerField(null=True, blank=True)
    caster_gains = models.SlugField(blank=True)
    damage_kind = models.SlugField(default="physical")
    effects = list_field()
    lasting = list_field()


class Ritual(Rule):
    """This table holds rituals."""

    ip = models.PositiveIntegerField()
    dos = models.PositiveIntegerField()
    damage = models.PositiveIntegerField(null=True, blank=True)
    caster_gains = models.SlugField(blank=True)
    damage_kind = models.SlugField(default="physical")
    effects = list_field()
    lasting = list_field()
    time = models.CharField(max_length=40)
    materials = models.CharField(max_length=200)


class Condition(Rule):
    """This table holds conditions."""

    kind = models.SlugField()
    effects = list_field()
    levels = list_field()


class Injury(Rule):
    """This table holds injuries."""

    first_roll = models.PositiveSmallIntegerField()
    last_roll = models.PositiveSmallIntegerField()
    severity = models.SlugField()
    effects = list_field()


class Disease(Rule):
    """This table holds diseases."""

    transmission = models.CharField(max_length=200)
    incubation = models.CharField(max_length=80)
    cure = models.CharField(max_length=200)
    effects = list_field()


class Creature(Rule):
    """This table holds creatures."""

    family = models.SlugField(blank=True)
    fair_count = models.PositiveSmallIntegerField(default=0)
    hp = models.PositiveIntegerField()
    defense = models.PositiveIntegerField(default=0)
    shield = models.PositiveIntegerField(default=0)
    reactions = models.PositiveIntegerField(default=0)
    ip = models.PositiveIntegerField(default=0)
    attributes = models.JSONField(default=dict, blank=True)
    attacks = list_field()
    abilities = list_field()
