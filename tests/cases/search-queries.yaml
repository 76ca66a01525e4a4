# Queries as players might type them, each with the names that may come first. They are
# model-labelled: a model wrote both the queries and the answers, and no player's log was used.
# The search and the aliases were fitted to `tuning`. Fit nothing to `held-out`: to mend one of its
# misses, move it to `tuning` and write a new query in its place.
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
    scalemail: Scale Mail
    spears: Short Spear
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
held-out:
  shop:
    food: [Rations (1 day), Simple Meal]
    bastardsword: Bastard Sword
    great ax: Great Axe
    bucklar: Buckler
    studed lether: Studded Leather
    wet stone: Whetstone
    crow bar: Crowbar
    holywater: Holy Water
    lamelar: Lamellar Armor
    horses: [Horse (Draft), Horse (Riding)]
    beer: Ale
    a pair of manacles: Manacles (Iron)
    grea helm: Full Great Helm
  talents:
    counter-attack: Counter Attack
    ironwill: Iron Will
    berserker: Berserk
    shadowstep: Shadow Step
    flank: Flanking
    percision strike: Precision Strikes
    sirens call: Siren's Call
    familar: Familiar
    weapon specialisation: Weapon Spec.
    care giver: Caregiver
    mounted: Mounted Combat
  eda:
    how do reactions work: Reactions
    dodgeing: Dodging
    sufocate: Suffocating
    starve: Starvation
    inteligence: Logic
    intimidating: [Intimidate, Intimidation]
    armour class: Defense
    what does stunned do: Stunned
    ritual backfire: Performing a ritual
    temp hp: Damage
    degrees of sucess: Degrees of Success
    one hand: One-Handed
    grappled: Restrained
    amputate: [Surgery, Severed Limb]
    navigaton: Navigation
    agílity: Agility
    how much xp: Experience Points
    multi attack: Attack
  marrow:
    actionpoints: Action points
    wounded: Wounding
    katanna: Katana
    how far can i move: Moving
    retaliate: Retaliating Strike
    left handed: Actually Left-Handed
    knocked down: [Downed, Tripped]
    speciality: [Breach, Knowledge]
    feed marow: Feed Marrow
    trip: [Tripped, Tripping]
