//! Names for the server's numbers. A number that a custom server has added is shown as its kind and itself.

use std::borrow::Cow;

/// Names in the order of their numbers, from 1, with commas between.
pub struct Names {
    kind: &'static str,
    list: &'static str,
}

impl Names {
    pub fn known(&self, number: u32) -> Option<&'static str> {
        self.list.split(", ").nth(number.checked_sub(1)? as usize)
    }

    pub fn name(&self, number: u32) -> Cow<'static, str> {
        self.known(number).map_or_else(|| format!("{} {number}", self.kind).into(), Cow::Borrowed)
    }
}

pub const MATERIALS: Names = Names {
    kind: "Material",
    list: "Ceramic, Porcelain, Cloth, Linen, Satin, Silk, Velvet, Wool, Gem, Agate, Amber, Amethyst, Aquamarine, \
        Azurite, Black Garnet, Black Opal, Bloodstone, Carnelian, Citrine, Diamond, Emerald, Fire Opal, Green Garnet, \
        Green Jade, Hematite, Imperial Topaz, Jet, Lapis Lazuli, Lavender Jade, Malachite, Moonstone, Onyx, Opal, \
        Peridot, Red Garnet, Red Jade, Rose Quartz, Ruby, Sapphire, Smokey Quartz, Sunstone, Tiger Eye, Tourmaline, \
        Turquoise, White Jade, White Quartz, White Sapphire, Yellow Garnet, Yellow Topaz, Zircon, Ivory, Leather, \
        Armoredillo Hide, Gromnie Hide, Reed Shark Hide, Metal, Brass, Bronze, Copper, Gold, Iron, Pyreal, Silver, \
        Steel, Stone, Alabaster, Granite, Marble, Obsidian, Sandstone, Serpentine, Wood, Ebony, Mahogany, Oak, Pine, \
        Teak",
};

pub const CREATURES: Names = Names {
    kind: "Creature",
    list: "Olthoi, Banderling, Drudge, Mosswart, Lugian, Tumerok, Mite, Tusker, Phyntos Wasp, Rat, Auroch, Cow, Golem, \
        Undead, Gromnie, Reedshark, Armoredillo, Fae, Virindi, Wisp, Knathtead, Shadow, Mattekar, Mumiyah, Rabbit, \
        Sclavus, Shallows Shark, Monouga, Zefir, Skeleton, Human, Shreth, Chittick, Moarsman, Olthoi Larvae, Slithis, \
        Deru, Fire Elemental, Snowman, Unknown, Bunny, Lightning Elemental, Rockslide, Grievver, Niffis, Ursuin, \
        Crystal, Hollow Minion, Scarecrow, Idol, Empyrean, Hopeslayer, Doll, Marionette, Carenzi, Siraluun, \
        Aun Tumerok, Hea Tumerok, Simulacrum, Acid Elemental, Frost Elemental, Elemental, Statue, Wall, \
        Altered Human, Device, Harbinger, Dark Sarcophagus, Chicken, Gotrok Lugian, Margul, Bleached Rabbit, \
        Nasty Rabbit, Grimacing Rabbit, Burun, Target, Ghost, Fiun, Eater, Penguin, Ruschk, Thrungus, \
        Viamontian Knight, Remoran, Swarm, Moar, Enchanted Arms, Sleech, Mukkir, Merwart, Food, Paradox Olthoi, \
        Harvest, Energy, Apparition, Aerbax, Touched, Blighted Moarsman, Gear Knight, Gurog, A'nekshay",
};

pub const WEAPONS: Names = Names {
    kind: "Weapon",
    list: "Unarmed, Sword, Axe, Mace, Spear, Dagger, Staff, Bow, Crossbow, Thrown, Two-handed, Caster",
};

pub const WORKMANSHIP: Names = Names {
    kind: "Grade",
    list: "Poorly crafted, Well crafted, Finely crafted, Exquisitely crafted, Magnificent, Nearly flawless, Flawless, \
        Utterly flawless, Incomparable, Priceless",
};

pub const TRAINING: Names = Names { kind: "Training", list: "Untrained, Trained, Specialised" };

pub const SOCIETIES: Names = Names { kind: "Society", list: "Celestial Hand, Eldrytch Web, Radiant Blood" };

const SETS: Names = Names {
    kind: "Set",
    list: "Test, Second Test, Unnamed, Carraida's Benediction, Noble Relic, Ancient Relic, Alduressa Relic, Shou-jen, \
        Empyrean Rings, Arm Mind and Heart, Perfect Light, Leggings of Perfect Light, Soldier's, Adept's, Archer's, \
        Defender's, Tinker's, Crafter's, Hearty, Dexterous, Wise, Swift, Hardened, Reinforced, Interlocking, \
        Flame Proof, Acid Proof, Cold Proof, Lightning Proof, Society Armour, Colosseum Clothing, \
        Graveyard Clothing, Olthoi Clothing, Academy Armour, Sigil of Defence, Sigil of Destruction, Sigil of Fury, \
        Sigil of Growth, Sigil of Vigour, Heroic Protector, Heroic Destroyer, Olthoi Damage Reduction, \
        Olthoi Critical Rating, Olthoi Critical Reduction, Olthoi Damage Rating, Upgraded Alduressa Relic, \
        Upgraded Ancient Relic, Upgraded Noble Relic",
};

const WEAVES: Names = Names {
    kind: "Skill",
    list: "Alchemy, Arcane Lore, Armour Tinkering, Assess Person, Light Weapons, Missile Weapons, Cooking, \
        Creature Enchantment, Crossbow, Finesse Weapons, Deception, Fletching, Healing, Item Enchantment, \
        Item Tinkering, Leadership, Life Magic, Loyalty, Mace, Magic Defence, Magic Item Tinkering, Mana Conversion, \
        Melee Defence, Missile Defence, Salvaging, Spear, Staff, Heavy Weapons, Thrown Weapons, Two-handed Combat, \
        Unarmed Combat, Void Magic, War Magic, Weapon Tinkering, Assess Creature, Dirty Fighting, Dual Wield, \
        Recklessness, Shield, Sneak Attack",
};

const LATE_SETS: Names = Names {
    kind: "Set",
    list: "Shimmering Shadows, Brown Society Locket, Yellow Society Locket, Red Society Band, Green Society Band, \
        Purple Society Band, Blue Society Band, Gauntlet Garb, Paragon Missile, Paragon Caster, Paragon Melee",
};

/// The name of a set of equipment. From 94 come twelve sets for each of three grades.
pub fn equipment_set(number: u32) -> Cow<'static, str> {
    const SHADOWS: [&str; 3] = ["Shrouded Soul", "Darkened Mind", "Clouded Spirit"];
    match number as usize {
        49..=88 => format!("Weave of {}", WEAVES.name(number - 48)).into(),
        89 => "Shou-jen Shozoku".into(),
        90 => "Weave of Summoning".into(),
        set @ 91..=93 => SHADOWS[set - 91].into(),
        set @ 94..=129 => {
            let grade = ["Minor", "Major", "Blackfire"][(set - 94) / 12];
            let element = ["Stinging", "Sparking", "Smoldering", "Shivering"][(set - 94) % 4];
            format!("{grade} {element} {}", SHADOWS[(set - 94) / 4 % 3]).into()
        }
        130..=140 => LATE_SETS.name(number - 129),
        _ => SETS.name(number),
    }
}

/// Names for the bits of a mask. Those that share a name are in one entry.
pub struct Bits(&'static [(u32, &'static str)]);

impl Bits {
    /// Such as "Slashing, Fire".
    pub fn list(&self, mask: u32) -> String {
        let named = self.0.iter().filter(|(bits, name)| mask & bits != 0 && !name.is_empty());
        let unknown = self.0.iter().fold(mask, |left, (bits, _)| left & !bits);
        let other = (unknown != 0).then(|| format!("Other ({unknown:#X})"));
        named.map(|(_, name)| *name).chain(other.as_deref()).collect::<Vec<_>>().join(", ")
    }
}

pub const DAMAGE: Bits = Bits(&[
    (0x1, "Slashing"),
    (0x2, "Piercing"),
    (0x4, "Bludgeoning"),
    (0x8, "Cold"),
    (0x10, "Fire"),
    (0x20, "Acid"),
    (0x40, "Lightning"),
    (0x80, "Health"),
    (0x100, "Stamina"),
    (0x200, "Mana"),
    (0x400, "Nether"),
    (0x1000_0000, "That of its launcher"),
]);

pub const IMBUES: Bits = Bits(&[
    (0x1, "Critical Strike"),
    (0x2, "Crippling Blow"),
    (0x4, "Armour Rending"),
    (0x8, "Slash Rending"),
    (0x10, "Pierce Rending"),
    (0x20, "Bludgeon Rending"),
    (0x40, "Acid Rending"),
    (0x80, "Cold Rending"),
    (0x100, "Lightning Rending"),
    (0x200, "Fire Rending"),
    (0x400, "+1 Melee Defence"),
    (0x800, "+1 Missile Defence"),
    (0x1000, "+1 Magic Defence"),
    (0x2000, "Spell"),
    (0x4000, "Nether Rending"),
    (0x2000_0000, "Magic Absorbing"),
    (0x4000_0000, "Always Critical"),
    (0x8000_0000, "Ignores Armour"),
]);

/// Underwear and outerwear have a bit each.
pub const COVERAGE: Bits = Bits(&[
    (0x4000, "Head"),
    (0x408, "Chest"),
    (0x810, "Abdomen"),
    (0x1020, "Upper arms"),
    (0x2040, "Lower arms"),
    (0x8000, "Hands"),
    (0x102, "Upper legs"),
    (0x204, "Lower legs"),
    (0x1_0000, "Feet"),
    (0x2_0000, "Back"),
    (0x1, ""),
]);

pub const AMMUNITION: Bits = Bits(&[(0x49, "Arrows"), (0x92, "Quarrels"), (0x124, "Atlatl darts")]);

pub const PORTAL_LIMITS: Bits = Bits(&[
    (0x1, ""),
    (0x2, "No player killers"),
    (0x4, "No PK Lite players"),
    (0x8, "Player killers only"),
    (0x10, "Cannot be summoned"),
    (0x20, "Cannot be tied or recalled to"),
    (0x40, "Olthoi only"),
    (0x80, "No Olthoi"),
    (0x100, "Nobody with vitae"),
    (0x200, "No new accounts"),
]);
