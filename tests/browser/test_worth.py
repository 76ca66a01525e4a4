from characters.engine.entries import Award, Coin
from tests import cast


def test_advice_is_previewed_against_another_enemy_and_bought(visit, owner, viewport):
    rich = cast.grown(cast.case("bjorn"), Award(xp=23), Coin(copper=9000))
    home = f"/characters/{cast.stored(owner, rich).pk}/"
    player = visit(owner, viewport)
    player.page.goto(f"{home}advance/")
    player.press("What should I buy?")
    player.check("what-to-buy")
    player.press("Preview", exact=False)
    player.sees("In a fight with: Bandit")
    player.check("way")
    player.top.get_by_text("How this is worked out").click()
    player.press("Mud Golem")
    player.sees("In a fight with: Mud Golem")
    player.press("Buy for", exact=False)
    player.sees("Worth saving for")

    player.page.goto(f"{home}compare/?compare=durable&compare=guardian&compare=holy-weapon")
    player.sees("Rounds you last:")
    player.check("compare-in-a-fight")


def test_the_figures_follow_what_is_typed(visit, owner):
    rich = cast.grown(cast.case("bjorn"), Award(xp=23))
    player = visit(owner)
    player.page.goto(f"/characters/{cast.stored(owner, rich).pk}/advance/")
    player.press("Train One-Handed", exact=False)
    player.sees("12.6 → 12.")
    player.type("Points", 10)
    player.sees("12.6 → 14.8")
    player.top.get_by_text("How this is worked out").click()
    player.check("train-in-a-fight")
