"""A character bundle is all that a character file holds, and that a PDF is made from."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import ClassVar, Self

from characters.engine.choices import UNNAMED
from characters.engine.crop import DEFAULT_CROP, Crop
from characters.engine.faults import Fault
from characters.engine.journal import JournalText
from characters.files.printed_fields import PrintedField


@dataclass(frozen=True, kw_only=True)
class BaseBundle(ABC):
    """This is the part of a character bundle that all games share. Each adds its own."""

    game: ClassVar[str]

    # Oldest first.
    journal: tuple[JournalText, ...] = ()
    # A JPEG, as `portraits.as_portrait` makes it.
    portrait: bytes | None = None
    portrait_crop: Crop = DEFAULT_CROP
    is_draft: bool = False
    retired: bool = False
    # No file says this: an archive does, by the folder that holds the file.
    binned: bool = False
    # What reading found: broken rules, and guesses about the file.
    problems: tuple[Fault, ...] = ()
    notices: tuple[str, ...] = ()
    # If it came in a fillable PDF: the fields, and the fingerprint of the file that was printed.
    fields: tuple[PrintedField, ...] = ()
    printing: str = ""

    @property
    @abstractmethod
    def given_name(self) -> str: ...

    @abstractmethod
    def renamed(self, name: str) -> Self: ...

    @property
    def name(self) -> str:
        return self.given_name or UNNAMED

    @property
    def chosen_crop(self) -> dict[str, int]:
        """The crop as a file states it, which is nothing for the default."""
        is_chosen = self.portrait and self.portrait_crop != DEFAULT_CROP
        return asdict(self.portrait_crop) if is_chosen else {}

    @property
    def placed_problems(self) -> list[tuple[str, Fault]]:
        """Each problem, after its place in the file if it has one."""
        return [(self.place_of(problem), problem) for problem in self.problems]

    def place_of(self, problem: Fault) -> str:
        return problem.key


# These names were released, and programs may use them.
AnyDossier = BaseBundle
