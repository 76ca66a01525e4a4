"""Who may reach each route. `test_access.py` fails for a route that has no line here.

A route's parameters are filled by name from that test's `world`. A line can give its own:
`"name": (WHO, {"kind": "talent"})`, where a value may name one of the world's, as in "{member_id}".
"""

from rules.reference import prose
from rules.reference.chapters import CHAPTERS
from tests.cast import BOOK

EVERYONE = {"owner", "fellow", "gm", "other gm", "stranger", "visitor"}
MEMBERS = {"owner", "fellow", "gm"}
OWNER_AND_GM = {"owner", "gm"}
OWNER = {"owner"}
GM = {"gm"}
# None of this cast: it is the host's.
HOST = set()

TALENT = {"kind": "talent", "slug": "slippery"}
MARROW = {"character_id": "{marrow_id}", "gauge": "hp", "roll_id": "1", "step": "stats"}
SHARED = {"secret": "{share_secret}"}


def reference(root, who):
    """The pages below the first of one of Eda's references."""
    slugs = {kind: next(iter(getattr(BOOK, kind))) for kind in CHAPTERS}
    written = {name: guide.topics[0].slug for name, guide in prose.guides().items()}
    written["rulings"] = next(iter(prose.rulings()))
    lines = {f"{root}{part}/": who for part in ("search", *slugs, *written)}
    for form, examples in (("str", slugs), ("slug", written)):
        for part, slug in examples.items():
            lines[f"{root}{part}/<{form}:slug>/"] = (who, {"slug": slug})
    return lines


ROUTES = {
    # The site. A route without a name goes by its pattern.
    "blank_pdf": EVERYONE,
    "character_schema": EVERYONE,
    "healthz": EVERYONE,
    "home": EVERYONE,
    "manifest": EVERYONE,
    "offline": EVERYONE,
    "robots.txt": EVERYONE,
    "service_worker": EVERYONE,
    # Pages on which each visitor has their own.
    "account": EVERYONE,
    "bin": EVERYONE,
    "delete_account": EVERYONE,
    "export_all": EVERYONE,
    "from_paper": EVERYONE,
    "import": EVERYONE,
    "import_changes": (OWNER, {"place": "0"}),
    "import_preview": OWNER,
    "kept_link": EVERYONE,
    "new": EVERYONE,
    "new_link": EVERYONE,
    "offline_copies": EVERYONE,
    "offline_rules": EVERYONE,
    "parties": EVERYONE,
    "password": EVERYONE,
    "quick_start": EVERYONE,
    "ready_made": EVERYONE,
    "ready_mades": EVERYONE,
    "concepts": EVERYONE,
    "concept": (EVERYONE, {"slug": "healer"}),
    "retired": EVERYONE,
    "revoke_links": EVERYONE,
    "sample_party": EVERYONE,
    "sign_in": EVERYONE,
    "sign_out": EVERYONE,
    # For whoever has the secret.
    "host_link": HOST,
    "invite": (EVERYONE, {"secret": "{invite_secret}"}),
    "link": (EVERYONE, {"secret": "{link_secret}"}),
    "shared": (EVERYONE, SHARED),
    "shared_explain": (EVERYONE, SHARED),
    "shared_pdf": (EVERYONE, SHARED),
    "shared_portrait": (EVERYONE, SHARED),
    "shared_possession": (EVERYONE, SHARED),
    # The host.
    "host": HOST,
    "leave_host": HOST,
    "player_link": HOST,
    # The seven steps.
    "body": OWNER,
    "equipment": OWNER,
    "heritage": OWNER,
    "life": OWNER,
    "lineage": OWNER,
    "review": OWNER,
    "choose_for_me": OWNER,
    "roll_again": OWNER,
    "skills": OWNER,
    "style": OWNER,
    # Reading and printing a character.
    "character_poll": OWNER_AND_GM,
    "explain": OWNER_AND_GM,
    "history": OWNER_AND_GM,
    "markdown": OWNER_AND_GM,
    "pdf": OWNER_AND_GM,
    "portrait_picture": OWNER_AND_GM,
    "cropped_portrait": OWNER_AND_GM,
    "possession": OWNER_AND_GM,
    "print": OWNER_AND_GM,
    "print_preview": OWNER_AND_GM,
    "sheet": OWNER_AND_GM,
    # Growing a character.
    "advance": OWNER,
    "compare": OWNER,
    "equip": OWNER,
    "gear": OWNER,
    "give": OWNER,
    "goals": OWNER,
    "house_rules": OWNER,
    "more": OWNER,
    "pay": (OWNER, {"slug": "inn-stay-common"}),
    "plan": OWNER,
    "propose": OWNER,
    "story": OWNER,
    "swap": OWNER,
    "talent": OWNER,
    "talents": OWNER,
    # Keeping a character.
    "character_file": OWNER,
    "copy": OWNER,
    "delete_for_good": OWNER,
    "delete_jotting": OWNER,
    "undo_update": OWNER,
    "edit_jotting": OWNER,
    "export": OWNER,
    "journal": OWNER,
    "keep": OWNER,
    "move_to_bin": OWNER,
    "offline_sheet": OWNER,
    "portrait": OWNER,
    "crop_portrait": OWNER,
    "recall": OWNER,
    "remove_portrait": OWNER,
    "restore_character": OWNER,
    "restore_jotting": OWNER,
    "restore_portrait": OWNER,
    "retire": OWNER,
    "share": OWNER,
    "share_journal": OWNER,
    # Playing a character.
    "play": OWNER_AND_GM,
    "afflictions": OWNER_AND_GM,
    "untrained": OWNER_AND_GM,
    "play_log": OWNER_AND_GM,
    "play_poll": OWNER_AND_GM,
    "rest": OWNER_AND_GM,
    "roll": OWNER_AND_GM,
    "set_pool": OWNER_AND_GM,
    "take_enemy_hit": OWNER_AND_GM,
    "take_hit": OWNER_AND_GM,
    "tap": OWNER_AND_GM,
    "undo_move": OWNER_AND_GM,
    "wait": OWNER_AND_GM,
    # A party, for its members.
    "party": MEMBERS,
    "party_build": MEMBERS,
    "party_from_paper": MEMBERS,
    "party_import": MEMBERS,
    "party_join": MEMBERS,
    "party_journal": (MEMBERS, {"character_id": "{fellows_character_id}"}),
    "party_leave": MEMBERS,
    "party_members": MEMBERS,
    "party_place": OWNER_AND_GM,
    "party_poll": MEMBERS,
    "party_quick_start": MEMBERS,
    "party_concepts": MEMBERS,
    "party_concept": (MEMBERS, {"slug": "healer"}),
    "party_ready_made": MEMBERS,
    "party_rules": MEMBERS,
    "party_seat": MEMBERS,
    "party_withdraw": OWNER_AND_GM,
    # The stash.
    "party_claim": MEMBERS,
    "party_claim_one": MEMBERS,
    "party_loot": GM,
    "party_put_in": MEMBERS,
    "party_spend": MEMBERS,
    "party_split": MEMBERS,
    "party_stash": MEMBERS,
    "party_undo_transfer": (MEMBERS, {"key": "{transfer_key}"}),
    # Running a party.
    "party_adjust": GM,
    "party_approve": GM,
    "party_awards": GM,
    "party_character_note": GM,
    "party_csv": GM,
    "party_delete": GM,
    "party_delete_for_good": GM,
    "party_grant": GM,
    "party_hand_over": GM,
    "party_invite": GM,
    "party_member": GM,
    "party_more": GM,
    "party_note": GM,
    "party_notes": GM,
    "party_own_awards": GM,
    "party_pdf": GM,
    "party_print": GM,
    "party_print_progress": GM,
    "party_rename": GM,
    "party_restore": GM,
    "party_review": GM,
    "party_send_back": GM,
    "party_undo_award": (GM, {"key": "{award_key}"}),
    # The reference.
    "character_reference": OWNER_AND_GM,
    "party_reference": MEMBERS,
    "rules": EVERYONE,
    **reference("characters/<slug:character_id>/rules/", OWNER_AND_GM),
    **reference("parties/<slug:party_id>/rules/", MEMBERS),
    **reference("rules/", EVERYONE),
    # Marrow. It also answers at some of the addresses above.
    "marrow_amend_roll": (OWNER_AND_GM, MARROW),
    "marrow_blank_pdf": EVERYONE,
    "marrow_gauge": (OWNER_AND_GM, MARROW),
    "marrow_new": EVERYONE,
    "marrow_offline_rules": EVERYONE,
    "marrow_roll": (OWNER_AND_GM, MARROW | {"kind": "attack", "slug": "dagger"}),
    "marrow_rules": EVERYONE,
    "marrow_schema": EVERYONE,
    "marrow_step": (OWNER, MARROW),
    "marrow_undo_gauge": (OWNER_AND_GM, MARROW | {"key": "{marrow_change_key}"}),
    "rules/marrow/search/": EVERYONE,
    "rules/marrow/<slug:part>/": (EVERYONE, {"part": "weapons"}),
    "rules/marrow/<slug:part>/<slug:slug>/": (EVERYONE, {"part": "weapons", "slug": "whip"}),
    # The table.
    "party_log": MEMBERS,
    "party_table": MEMBERS,
    "table_advance": GM,
    "table_attack": GM,
    "table_award": GM,
    "table_clock": (GM, {"piece_id": "{clock_id}"}),
    "table_end": GM,
    "table_enemy": GM,
    "table_fight": GM,
    "table_fighter": GM,
    "table_injury": GM,
    "table_kept": (GM, {"piece_id": "{kept_id}"}),
    "table_land": GM,
    "table_new_clock": GM,
    "table_new_enemy": GM,
    "table_rest": GM,
    "table_roll": GM,
    "table_start": GM,
    "table_tap": GM,
    "table_undo": GM,
    "table_wound": GM,
    # Homebrew.
    "homebrew": GM,
    "homebrew_copy": (GM, TALENT),
    "homebrew_edit": (GM, TALENT),
    "homebrew_hide": (GM, TALENT),
    "homebrew_new": (GM, TALENT),
    "homebrew_retire": (GM, TALENT),
    "pack_export": GM,
    "pack_import": GM,
    "pack_preview": (GM, {"upload_id": "{gms_upload_id}"}),
}
