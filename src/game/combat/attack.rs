//! Charging a blow, sending it, and following the server as it repeats it.
//!
//! The server walks to the target, swings, and with repeating on goes on swinging. It ends each swing with
//! `AttackDone`, which has no error only if another is to follow.

use serde::{Deserialize, Serialize};

use super::{Event, Mode, Wait, targeting};
use crate::codec::ObjectId;
use crate::entity::TICK;
use crate::game::{self, Game, Line, News, Outbox, Outcome};
use crate::motion::charge_seconds;
use crate::protocol::{AttackHeight, CombatAction, CombatEvent, GameEvent, WeenieError};

/// The steps from no power to full.
const NOTCHES: f32 = 6.0;

/// A repeat that has not begun after this many times the meter's length is not coming.
const LATEST_REPEAT: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Height {
    Low,
    #[strum(serialize = "middle", serialize = "medium")]
    Middle,
    High,
}

/// What the server is told.
#[derive(Clone, Copy, PartialEq)]
struct Order {
    target: ObjectId,
    height: Height,
    power: f32,
}

impl Order {
    fn action(self, mode: Mode) -> CombatAction {
        let Self { target, power, .. } = self;
        let height = match self.height {
            Height::Low => AttackHeight::LOW,
            Height::Middle => AttackHeight::MEDIUM,
            Height::High => AttackHeight::HIGH,
        };
        match mode {
            Mode::Missile => CombatAction::TargetedMissileAttack { target, height, accuracy: power },
            _ => CombatAction::TargetedMeleeAttack { target, height, power },
        }
    }
}

/// The player's attack key, until its blow is sent.
#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Held,
    /// With the power that the blow will have.
    Released(f32),
}

/// An attack that the server is carrying out.
#[derive(Clone, Copy)]
enum Bout {
    Running(Order),
    /// It has been told to stop, which it does at the end of the swing.
    Stopping(ObjectId),
}

pub(super) struct Attack {
    pub height: Height,
    pub power: f32,
    /// The meter, which counts on beyond 1.
    charge: f32,
    trigger: Option<Trigger>,
    bout: Option<Bout>,
    /// Whether a movement key was down at the last tick.
    moving: bool,
}

impl Default for Attack {
    fn default() -> Self {
        Self { height: Height::Middle, power: 0.5, charge: 0.0, trigger: None, bout: None, moving: false }
    }
}

impl Attack {
    pub fn set_power(&mut self, power: f32) {
        if !power.is_nan() {
            self.power = power.clamp(0.0, 1.0);
        }
    }

    pub fn step_power(&mut self, notches: i8) {
        self.set_power(((self.power * NOTCHES).round() + f32::from(notches)) / NOTCHES);
    }

    pub fn meter(&self) -> f32 {
        match (self.trigger, self.bout) {
            (None, Some(Bout::Running(order))) => self.charge.min(order.power),
            _ => self.charge.min(1.0),
        }
    }

    pub fn opponent(&self) -> Option<ObjectId> {
        self.bout.map(|(Bout::Running(Order { target, .. }) | Bout::Stopping(target))| target)
    }

    /// Sends a released blow if its time has come.
    fn strike(&mut self, target: ObjectId, mode: Mode, outbox: &mut Outbox) {
        let Some(Trigger::Released(power)) = self.trigger else { return };
        let order = Order { target, height: self.height, power };
        match self.bout {
            // The server ignores a new target for as long as it has one.
            Some(_) if self.opponent() != Some(target) => self.stop(outbox),
            Some(Bout::Running(_)) if outbox.awaits(Wait::Attack).is_none() => {
                self.trigger = None;
                self.amend(order, mode, outbox);
            }
            None if self.charge >= power => {
                (self.trigger, self.bout, self.charge) = (None, Some(Bout::Running(order)), power);
                outbox.ask(order.action(mode), Wait::Attack, Some(target));
                // An overcharged blow is for once. The repeats go back to the setting.
                self.amend(Order { power: self.power, ..order }, mode, outbox);
            }
            _ => {}
        }
    }

    /// The server queues each power that it is sent for one swing, so the same one is never sent twice.
    fn amend(&mut self, order: Order, mode: Mode, outbox: &mut Outbox) {
        if let Some(Bout::Running(last)) = &mut self.bout
            && std::mem::replace(last, order) != order
        {
            outbox.act(order.action(mode));
        }
    }

    fn swing_done(&mut self, error: WeenieError, mode: Mode, outbox: &mut Outbox) {
        outbox.answered(Wait::Attack);
        outbox.show(Line::of_error(error, ""));
        match self.bout {
            None => return,
            Some(_) if error != WeenieError::NONE => self.end(outbox),
            Some(Bout::Running(order)) => self.amend(Order { power: self.power, ..order }, mode, outbox),
            Some(Bout::Stopping(_)) => {}
        }
        self.charge = 0.0;
    }

    fn stop(&mut self, outbox: &mut Outbox) {
        if let Some(Bout::Running(Order { target, .. })) = self.bout {
            self.bout = Some(Bout::Stopping(target));
            outbox.act(CombatAction::CancelAttack);
        }
    }

    fn end(&mut self, outbox: &mut Outbox) {
        if let Some(target) = self.opponent() {
            outbox.answered(Wait::Attack);
            outbox.emit(Event::AttackEnded { target });
            (self.bout, self.charge) = (None, 0.0);
        }
    }

    /// Drops everything at once, without waiting for the swing to end.
    fn abandon(&mut self, outbox: &mut Outbox) {
        self.stop(outbox);
        self.end(outbox);
        (self.trigger, self.charge) = (None, 0.0);
    }
}

pub(super) fn press(game: &mut Game, height: Height) -> Outcome {
    if !game.combat.mode().uses_weapons() {
        return Err("Enter melee or missile mode first, with /combat or its key.".into());
    }
    targeting::acquire(game)?;
    (game.combat.attack.height, game.combat.attack.trigger) = (height, Some(Trigger::Held));
    Ok(())
}

pub(super) fn release(game: &mut Game) {
    let attack = &mut game.combat.attack;
    if attack.trigger == Some(Trigger::Held) {
        let held = if game.outbox.awaits(Wait::Attack).is_some() { 0.0 } else { attack.meter() };
        attack.trigger = Some(Trigger::Released(held.max(attack.power)));
        // A script's next line must not overtake the blow while it charges.
        if attack.bout.is_none() {
            game.outbox.expect(Wait::Attack, game.selection.object());
        }
        strike(game);
    }
}

fn strike(game: &mut Game) {
    match targeting::selected_foe(game) {
        Some(target) => game.combat.attack.strike(target, game.combat.stance.mode(), &mut game.outbox),
        None => {
            let attack = &mut game.combat.attack;
            if attack.trigger.take_if(|trigger| *trigger != Trigger::Held).is_some() && attack.bout.is_none() {
                attack.charge = 0.0;
                game.outbox.answered(Wait::Attack);
            }
        }
    }
}

fn tick(game: &mut Game) {
    let Game { combat, entities, outbox, .. } = game;
    let (attack, moving) = (&mut combat.attack, entities.controls().is_moving());
    let sets_off = !std::mem::replace(&mut attack.moving, moving) && moving;
    if attack.trigger.is_none() && attack.bout.is_none() {
        return;
    }
    if sets_off {
        attack.stop(outbox);
    }
    let swinging = attack.bout.is_some() && outbox.awaits(Wait::Attack).is_some();
    if let Some(player) = entities.player().filter(|_| !swinging) {
        attack.charge += TICK / charge_seconds(player.intent().stance);
    }
    if attack.charge > LATEST_REPEAT {
        attack.end(outbox);
    }
    strike(game);
}

pub(super) fn hear(game: &mut Game, news: &News) {
    let (mode, attack, outbox) = (game.combat.stance.mode(), &mut game.combat.attack, &mut game.outbox);
    match *news {
        News::Tick if mode.uses_weapons() => tick(game),
        // The server ends its attack when the mode changes.
        News::Tick => {
            attack.end(outbox);
            if attack.trigger.take().is_some() {
                attack.charge = 0.0;
                outbox.answered(Wait::Attack);
            }
        }
        News::Event(&GameEvent::Combat(CombatEvent::AttackDone { error })) => attack.swing_done(error, mode, outbox),
        News::Event(GameEvent::Combat(CombatEvent::CombatCommenceAttack)) if attack.bout.is_some() => {
            outbox.expect(Wait::Attack, attack.opponent());
        }
        News::Removed(object) if attack.opponent() == Some(object) => attack.abandon(outbox),
        News::GaveUp(game::Wait::Combat(Wait::Attack)) | News::Cancelled | News::Teleported | News::Died => {
            attack.abandon(outbox);
        }
        _ => {}
    }
}
