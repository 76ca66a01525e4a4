"""Find every form: open each line of `routes.py`, and follow each new kind of link from there."""

import re
from collections import deque
from dataclasses import dataclass, field, replace
from functools import cache
from html import unescape
from urllib.parse import parse_qsl, urljoin

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import Resolver404, resolve, reverse

from characters.engine.combat.commands import MakeAttack
from characters.engine.encounters.groups import Group
from characters.engine.entries import Gain, Learn
from characters.engine.play.tending import change_injury
from characters.engine.state import State
from characters.engine.table import enemies, requests, rounds
from characters.engine.table.scene import RollRequest
from characters.models import Character, Party, ShareLink
from characters.operations.acting import Intent
from characters.operations.goals import add_goal
from characters.operations.parties import encounters
from characters.operations.parties.founding import found_party
from characters.operations.playing import play
from characters.operations.succession import Farewell, lay_to_rest
from characters.operations.table import run_gm_action, run_gm_command
from eda_site.links import new_host_link
from rules.book import CreatureAbility
from tests import cast
from tests.engine.making import granted
from tests.files.samples import authors_sheet
from tests.hostile.asking import listening, taken_back, twin_of
from tests.hostile.values import is_page
from tests.parties.table import bring
from tests.table.running import WOLF, Gm
from tests.web.doing import Tab
from tests.web.forms import values_of
from tests.web.walking import WRONG_METHOD, address_of, line_of, patterns

NOWHERE = ("nowhere",)

_LINK = re.compile(r'<a [^>]*?href="([/?][^"#]*)')
_FORM = re.compile(r'<form\b[^>]* method="post".*?</form>', re.DOTALL)
_ACTION = re.compile(r'<form[^>]*? action="([^"#]*)')
_ID = re.compile(r'<form[^>]*? id="([^"]+)"')
_NAME = re.compile(r' name="([^"]+)"')
# Parameters that pick one of many things alike. Any other, such as `kind`, picks another page.
_ONE_OF_MANY = re.compile(r".*_id|slug|key|secret|revision|heritage")
_UNTYPED = "[type=hidden], [type=checkbox], [type=radio], [type=file]"


@dataclass
class Form:
    """A POST form as it might be sent, or the query of a page."""

    who: str
    method: str
    address: str
    values: dict
    # The fields that take typing, each with the most that the page lets it hold.
    typed: dict = field(default_factory=dict)
    files: tuple = ()
    # What each button adds.
    buttons: tuple = ({},)

    @property
    def names(self):
        pressed = (name for button in self.buttons for name in button)
        return [n for n in dict.fromkeys((*self.values, *pressed)) if n != "csrfmiddlewaretoken"]

    def __str__(self):
        return f"{self.method.upper()} {' '.join(map(str, kind_of(self.address)))} as {self.who}"


def kind_of(address):
    """What this address has in common with all that lead to the same kind of page."""
    return _kind_at(address.partition("?")[0])


@cache
def _kind_at(path):
    try:
        match = resolve(path)
    except Resolver404:
        return NOWHERE
    picked = (
        getattr(value, "__name__", value)
        for key, value in match.kwargs.items()
        if not _ONE_OF_MANY.fullmatch(key)
    )
    game = _game_at(*map(match.kwargs.get, ("character_id", "party_id", "secret")))
    return match.view_name, *picked, *game


@cache
def _game_at(character_id, party_id, secret):
    """The games share addresses, and have forms of their own there."""
    character, party = Character.objects.filter(pk=character_id), Party.objects.filter(pk=party_id)
    shared = (link.character for link in ShareLink.objects.filter(secret=secret))
    return {thing.game for thing in (*character, *party, *shared)} - {"eda"}


def visitor_for(name, route):
    """Whoever sees the most of it."""
    ranked = ("gm", "owner") if route.startswith("parties/<") else ("owner", "gm")
    return next((who for who in ranked if who in line_of(name)[0]), "host")


def front_doors(world):
    return [(visitor_for(*line), address_of(world, *line)) for line in patterns()]


def all_doors(world, party, gm, owner, bjorn):
    """Where to start looking, in a world where each form has something to act on."""
    world.clients["host"] = cast.client_of(cast.guest())
    world.clients["host"].post(host_link := new_host_link())
    tab, wren = Tab(bjorn), Tab(Character.objects.get(pk=world.values["marrow_id"]))
    tab.has(Learn(talent="bird-man"), Learn(talent="slippery"), Gain(item="eel-spear"), xp=200)
    add_goal(bjorn, Intent(owner), "durable")
    tab.open("play").press("HP: lose 1")
    wren.open("marrow_roll", "attack", "dagger").press("Roll")
    shared = wren.open("share").press("Turn the link on").follow("See what they see")
    draft = cast.stored(owner, cast.case("maren"), as_draft=True)
    cast.stored(gm, cast.case("maren"))
    sheet = {"once": "1", "file": SimpleUploadedFile("bjorn.pdf", authors_sheet())}
    filled_in = world.clients["owner"].post(reverse("import"), sheet)["Location"]
    slain = replace(cast.case("bjorn"), state=State({"hp-lost": 999, "dead": 1}))
    dead, buried = (bring(party, cast.stored(owner, slain)) for _ in range(2))
    lay_to_rest(buried, Intent(gm), Farewell())
    play(bjorn, Intent(owner), lambda record: change_injury(record, "broken-ribs", 1))
    for decide in (
        lambda table: enemies.add(table, WOLF, 2, secret=False),
        lambda table: requests.ask(table, RollRequest(key="attribute:str")),
    ):
        run_gm_action(party, Intent(gm), decide)
    # The first page of a kind that opens is the one that is searched.
    return [
        ("stranger", reverse("invite", args=[party.invite])),
        ("owner", tab.open("plan").follow("Swap").path),
        ("owner", reverse("propose", args=[bjorn.pk, "learn"], query={"talent": "berserk"})),
        ("owner", reverse("pay", args=[bjorn.pk, "inn-stay-common"])),
        ("owner", reverse("propose", args=[bjorn.pk, "way"], query={"way": "learn:focus"})),
        ("owner", filled_in),
        ("gm", reverse("fate", args=[dead.pk])),
        ("gm", reverse("succession", args=[dead.pk])),
        ("gm", reverse("succession", args=[buried.pk], query={"buried": 1})),
        *front_doors(world),
        ("owner", reverse("review", args=[draft.pk])),
        ("owner", reverse("character_file", args=[wren.character.pk])),
        ("owner", reverse("sheet", args=[wren.character.pk])),
        ("gm", reverse("party", args=[wren.character.party_id])),
        ("visitor", shared.path),
        ("visitor", host_link),
        *doors_of_a_turn(gm, owner),
        *doors_of_a_companion(gm, owner),
        *doors_of_an_encounter(gm, owner),
    ]


def doors_of_a_turn(gm, owner):
    """At another table it is a player's turn, with a waiting hit, offers and a roll asked of them.

    Each address has a query of its own, so that it is opened besides the first of its kind.
    """
    greta = Gm(found_party(Intent(gm), "Wolves at the door", "Greta"), gm)
    gifted = cast.grown(cast.case("ysolde"), *granted("guardian", "riposte"))
    hero, ally = (bring(greta.party, cast.stored(owner, r)) for r in (gifted, cast.case("bjorn")))
    greta.wolves(3)
    greta.call(enemies.add, replace(WOLF, name="Dog"), 1, secret=False, side="party")
    greta.call(enemies.edit, 4, {"master": hero.pk})
    greta.call(rounds.start)
    for character in hero, ally:
        greta.call(rounds.place, character.pk, "vanguard")
    greta.advance()
    for command in (
        MakeAttack(who="1", at=(hero.pk,), reaction="parry", dice=(48, 21)),
        MakeAttack(who="2", at=(hero.pk,), dice=(48,)),
        MakeAttack(who="3", at=(ally.pk,), dice=(48,)),
    ):
        run_gm_command(greta.party, Intent(gm), command)
    greta.call(requests.ask, RollRequest(key="skill:athletics"))
    tab = Tab(hero).open("play")
    cue = tab.text_of("#cue")
    assert all(said in cue for said in ("Your turn", "hits you", "Riposte", "Guardian", "GM asks"))
    links = tab.html.select(
        "#cue a, #companion-4 a, #rolls .actions a:is(:first-child, :last-child)"
    )
    addresses = [tab.path, *(link["href"] for link in links)]
    return [("owner", f"{address}?turn{place}=1") for place, address in enumerate(addresses)]


def doors_of_a_companion(gm, owner):
    """A player's dog has felled a wolf, and its trigger waits to be used or passed on."""
    greta = Gm(found_party(Intent(gm), "A good dog", "Greta"), gm)
    hero = bring(greta.party, cast.stored(owner, cast.case("bjorn")))
    rend = CreatureAbility(name="Rend", effects=cast.BOOK.talents["cleave"].effects)
    dog = replace(WOLF, name="Dog", damage=20, abilities=(rend,))
    greta.wolves(2)
    greta.call(enemies.add, dog, 1, secret=False, side="party")
    greta.call(enemies.edit, 3, {"master": hero.pk})
    greta.call(rounds.start)
    run_gm_command(greta.party, Intent(gm), MakeAttack(who="3", at=("1",), dice=(35,)))
    tab = Tab(hero).open("play")
    assert tab.html.select("#cue [name=pass]")
    return [("owner", f"{tab.path}?companion=1")]


def doors_of_an_encounter(gm, owner):
    """At another table an encounter's fight has ended, so that its XP is on offer."""
    party = found_party(Intent(gm), "After the wolves", "Greta")
    bring(party, cast.stored(owner, cast.case("bjorn")))
    made = encounters.prepare(party, Intent(gm), "Wolves", xp=3)
    encounters.add_group(party, Intent(gm), made.pk, Group(id="wolves", creature="gray-wolf"))
    encounters.start(party, Intent(gm), made.pk)
    run_gm_action(party, Intent(gm), rounds.end)
    return [
        ("gm", reverse("party_table", args=[party.pk], query={"ended": 1})),
        ("gm", reverse("encounter", args=[party.pk, made.pk], query={"suggest": "wolves"})),
    ]


class Explorer:
    """A view that is mounted in several places has the same forms in each, and is opened once."""

    def __init__(self, world, doors, *, following=True):
        self.clients = world.clients
        # By who asked, and for what address.
        self.answers = {}
        self._forms, self._opened = {}, set()
        waiting = deque(doors)
        while waiting:
            who, address = waiting.popleft()
            if (who, address) in self.answers or _traits(address) <= self._opened:
                continue
            links = dict.fromkeys(_LINK.findall(self._open(who, address)))
            waiting.extend((who, urljoin(address, unescape(a))) for a in links if following)

    @property
    def forms(self):
        return list(self._forms.values())

    def knock(self, doors):
        """Add a bare form for each route that takes a POST, though no page showed a form for it."""
        found = {kind_of(form.address) for form in self.forms if form.method == "post"}
        for who, address in doors:
            if kind_of(address) not in found:
                found.add(kind_of(address))
                with taken_back(), listening() as heard:
                    answer = twin_of(self.clients[who]).post(address, {"once": "1"})
                if answer.status_code != WRONG_METHOD:
                    values = dict.fromkeys(sorted(heard.read), "1")
                    self._forms["bare", address] = Form(who, "post", address, values)

    def _open(self, who, address):
        with taken_back(), listening() as heard:
            answer = self.answers[who, address] = twin_of(self.clients[who]).get(address)
        if answer.status_code != 200:
            return ""
        self._opened |= _traits(address)
        if heard.read:
            query = self._forms.setdefault(kind_of(address), Form(who, "get", address, {})).values
            query |= dict.fromkeys(sorted(heard.read - query.keys()), "") | _query(address)
        page = answer.text if is_page(answer) else ""
        for html in _FORM.findall(page):
            action = urljoin(address, unescape("".join(_ACTION.findall(html))))
            for form_id in _ID.findall(html):
                html += "".join(re.findall(f'<(?:button|input)[^>]* form="{form_id}"[^>]*>', page))
            key = kind_of(action), frozenset(_NAME.findall(html)) - {"back"}
            if key not in self._forms:
                self._forms[key] = read_form(who, action, html)
        return page


def _query(address):
    return dict(parse_qsl(address.partition("?")[2]))


def _traits(address):
    return {(kind_of(address), key) for key in ("", *_query(address))}


def read_form(who, action, html):
    """With something chosen wherever there is a choice, so that little else is wrong with it."""
    form = BeautifulSoup(html, "html.parser")
    values = values_of(form)
    for box in form.select("input[name][type=radio], input[name][type=checkbox]"):
        values.setdefault(box["name"], [box.get("value", "on")])
    for menu in form.select("select[name][required]"):
        offered = (option["value"] for option in menu.find_all("option") if option["value"])
        values[menu["name"]] = values[menu["name"]] or next(offered, "")
    files = tuple(box["name"] for box in form.select("input[type=file]"))
    typed = form.select(f"textarea[name], input[name]:not({_UNTYPED})")
    named = [{b["name"]: b.get("value", "")} for b in form.select("button[name]")]
    plain = [{}] if form.select("button:not([name])") or not named else []
    values = {name: value for name, value in values.items() if name not in files}
    fullest = {box["name"]: _fullest(box) for box in typed}
    return Form(who, "post", action, values, fullest, files, (*plain, *named))


def _fullest(box):
    if box.get("type") == "date" or box.has_attr("data-max"):
        return box.get("data-max") or box.get("max", "1000000")
    return "ß" * int(box.get("maxlength", 200))
