//! Paying for a house, or for its upkeep, out of the packs.

use serde::{Deserialize, Serialize};

use super::{Command, Ownership, Sign, Wait};
use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::game::items::{self, Belongings};
use crate::game::{Game, Outcome, number};
use crate::protocol::{HouseAction, Payment};

const PYREAL: u32 = 273;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bill {
    Price,
    Upkeep,
}

/// So many of one class of item.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Charge {
    pub class: u32,
    pub name: String,
    pub plural_name: String,
    pub due: u32,
    pub paid: u32,
}

impl Charge {
    pub(super) fn all(sent: &[Payment], is_waived: bool) -> Vec<Self> {
        let charge = |&Payment { due, paid, class, ref name, ref plural_name }: &Payment| {
            let plural_name = if plural_name.is_empty() { name } else { plural_name }.to_string();
            Self { class, name: name.to_string(), plural_name, due, paid }
        };
        sent.iter().filter(|_| !is_waived).map(charge).collect()
    }

    pub fn owed(&self) -> u32 {
        self.due.saturating_sub(self.paid)
    }

    pub fn name_for(&self, count: u32) -> &str {
        if count == 1 { &self.name } else { &self.plural_name }
    }

    /// How much the player carries towards it.
    pub fn carried(&self, belongings: Belongings) -> u64 {
        self.means(belongings).iter().map(|&(_, worth)| u64::from(worth)).sum()
    }

    /// With what each is worth, in the order that the server takes them: coins before notes, and small notes first.
    fn means<'a>(&self, belongings: Belongings<'a>) -> Vec<(EntityView<'a>, u32)> {
        let mut means: Vec<_> = belongings.carried().filter_map(|item| Some((item, self.worth(item)?))).collect();
        means.sort_by_key(|&(item, worth)| worth / items::amount(item.weenie()));
        means
    }

    fn worth(&self, item: EntityView) -> Option<u32> {
        match item.weenie() {
            weenie if weenie.class == self.class => Some(items::amount(weenie)),
            weenie if self.class == PYREAL && items::is_note(weenie) => weenie.value,
            _ => None,
        }
    }
}

/// What is still owed, or `None` if nothing is.
pub(super) fn in_words(charges: &[Charge]) -> Option<String> {
    let owed = charges.iter().filter(|charge| charge.owed() > 0);
    let parts: Vec<_> =
        owed.map(|charge| format!("{} {}", number(charge.owed()), charge.name_for(charge.owed()))).collect();
    (!parts.is_empty()).then(|| parts.join(" and "))
}

impl Sign {
    fn charges(&self, bill: Bill) -> Outcome<&[Charge]> {
        match bill {
            Bill::Price if self.for_sale => Ok(&self.price),
            Bill::Price => Err(format!("This {} is not for sale.", self.kind).into()),
            Bill::Upkeep if self.owner.is_none() => Err(format!("Nobody owns this {}.", self.kind).into()),
            Bill::Upkeep if in_words(&self.upkeep).is_none() => Err("No upkeep is owed for this period.".into()),
            Bill::Upkeep => Ok(&self.upkeep),
        }
    }
}

/// No more stacks than are needed. Upkeep may be paid in part, and a price may not.
fn offering<'a>(game: &'a Game, sign: &Sign, bill: Bill) -> Outcome<Vec<EntityView<'a>>> {
    if bill == Bill::Price && matches!(game.society.housing.house, Ownership::Owned(_)) {
        return Err("You own a house already.".into());
    }
    let mut offered = Vec::new();
    for charge in sign.charges(bill)? {
        let mut owed = charge.owed();
        for (item, worth) in charge.means(game.belongings()) {
            if owed > 0 {
                offered.push(item);
                owed = owed.saturating_sub(worth);
            }
        }
        if owed > 0 && bill == Bill::Price {
            return Err(format!("You need {} more {} in your packs.", number(owed), charge.name_for(owed)).into());
        }
    }
    if offered.is_empty() && bill == Bill::Upkeep {
        return Err("You carry nothing that the upkeep needs.".into());
    }
    Ok(offered)
}

fn sign(game: &Game) -> Outcome<&Sign> {
    game.society.housing.sign.as_deref().ok_or_else(|| "Use the crystal outside the house first.".into())
}

pub(super) fn ask(game: &mut Game, bill: Bill) -> Outcome {
    let sign = sign(game)?;
    let takes_notes = offering(game, sign, bill)?.into_iter().any(|item| items::is_note(item.weenie()));
    let owed = in_words(sign.charges(bill)?).unwrap_or_else(|| "nothing".into());
    let question = match bill {
        Bill::Price => format!("Buy this {} for {owed}?", sign.kind),
        Bill::Upkeep => format!("Pay what you can of the upkeep, {owed}?"),
    };
    let warning = if takes_notes { " It will take trade notes, and give no change." } else { "" };
    items::ask_first(game, question + warning, Command::PayNow { sign: sign.id, bill });
    Ok(())
}

pub(super) fn pay(game: &mut Game, crystal: ObjectId, bill: Bill) -> Outcome {
    if game.outbox.awaits(Wait::Payment).is_some() {
        return Err("Your last payment has not been answered yet.".into());
    }
    let sign =
        Some(sign(game)?).filter(|sign| sign.id == crystal).ok_or("Nothing was paid: that was another house.")?;
    let payment = offering(game, sign, bill)?.into_iter().map(EntityView::id).collect();
    let action = match bill {
        Bill::Price => HouseAction::BuyHouse { crystal, payment },
        Bill::Upkeep => HouseAction::RentHouse { crystal, payment },
    };
    game.outbox.ask(action, Wait::Payment, Some(crystal));
    Ok(())
}
