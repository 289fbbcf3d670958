//! Names for the server's numbers. A number that a custom server has added is shown as its kind and itself.

use std::borrow::Cow;

/// Names in the order of their numbers, from 1, with a comma after each.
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
