# Queries as players might type them, each with the names that may come first. They are
# model-labelled: a model wrote both the queries and the answers, and no player's log was used.
# The search was fitted to `tuning`. On its first run it put the answer first for 56 of the 66 in
# `held-out`. Eight misses were other words for a rule. Nine of the ten have been mended since, so
# a fair measure of a change needs new queries.
tuning:
  shop:
    longsword: Long Sword
    chainmail: Chain Mail
    shortbow: Short Bow
    armour: [Hide Armor, Plate Armor, Leather]
    plate armour: Plate Armor
    cross bow: Crossbow
    dager: Dagger
    torches: Torch (x3)
    gamb: Gambeson
    a rope: Rope (15m)
    morningstar: Morning Star
    bandage: Clean Bandages (x5)
    greatswrod: Great Sword
    tinder box: Tinderbox
  talents:
    beserk: Berserk
    duel wielding: Dual Wielding
    shieldwall: Shield Wall
    defencive stance: Defensive Stance
    tactical manoeuvring: Tactical Maneuvering
    hunters mark: Hunter's Mark
    coup de grâce: Coup de Grace
    ripo: Riposte
    cleaving: Cleave
    master of defence: Master of Defense
  eda:
    posion: Poisoned
    blnd: Blinded
    resting: A night's rest
    fumbling: Fumble
    hiding: Hidden
    dieing: Dead or dying
    dying: Dead or dying
    cover rules: Cover
    prone conditon: Prone
    health: Health Points
    how do i heal: [Rest and healing, A night's rest, Treatment, Healing an injury]
    initative: Initiative
    crits: [Critical success, Critical hit]
    what happens when i fall: Falling
    immobilised: Immobilized
    levelling up: Experience Points
    stelth: Stealth
    how much does a longsword cost: Long Sword
    two handed: Two-Handed
    unconcious: Unconscious
    sneaking: Stealth
    on fire: Burning
    hitpoints: Health Points
    percpe: Perception
  marrow:
    health: Health and armor
    movement: Moving
    initiative: Turns
    ap: Action points
    armour: Health and armor
    spells: [Casting, Incantations]
    great hammer: Greathammer
    stagered: Staggered
    how do i attack: Attacks
    reactions: [Reacting, Reactions]
    dc: Challenges
    chainwhip: Chain-whip
held-out:
  shop:
    handaxe: Hand Axe
    war hamer: Warhammer
    sheild: [Kite Shield, Round Shield, Metal Shield, Tower Shield, Wicker Shield, Square Shield]
    lether armour: Leather
    water skin: Waterskin
    lanturn: Lantern
    brigantine: Brigandine
    sulphur: Sulfur Salts
    helmets: [Open Helmet, Full Great Helm]
    grapling hook: Grappling Hook
    falch: Falchion
    some rations: Rations (1 day)
    bed roll: Bedroll
    food: [Rations (1 day), Simple Meal]
    scalemail: Scale Mail
    spears: Short Spear
  talents:
    sneakattack: Sneak Attack
    shape shifting: Shape Shift
    sentinal: Sentinel
    duellist: Duelist
    jack of all: Jack of all Trades
    spellcraft: Spell Craft
    endurence: Endurance Training
    story teller: Storyteller
    teleportation: Teleport
    flury of arows: Flurry of Arrows
    uncanny defence: Uncanny Defense
    blindfight: Blind Fighting
  eda:
    stuned: Stunned
    frightend: Frightened
    bleed: Bleeding
    how does parrying work: Parrying
    disadvantge: Advantage and disadvantage
    fall damage: Falling
    exausted: Exhaustion
    acrobatic: Acrobatics
    sea faring: Seafaring
    what is a fumble: Fumble
    opposed rolls: Opposed check
    drowning: Suffocating
    charísma: Charisma
    persuasion: Persuade
    lockpicking: Thievery
    rules for surgery: Surgery
    critcal hit: Critical hit
    restrain: Restrained
    marksman: Marksmanship
    can i push a roll: Pushing
    constituton: Constitution
    pole arms: Polearms
    down time: Downtime
    death saves: Dead or dying
    casting spells: Casting a spell
    knocked out: Unconscious
  marrow:
    hit points: Health and armor
    turn order: Turns
    inteligence: Intelligence
    wall running: Wallrunning
    opportunity attack: Attack of Opportunity
    bludgeon: Bludgeoning
    warbow: War Bow
    how does luck work: Luck
    skill check: Challenges
    parrying: Parry
    just dont: Just Don’t
    running: Moving
