//! All that one character hears.

use std::sync::Arc;

use fastrand::Rng;

use super::ambience::Ambience;
use super::bank::{Bank, INTERFACE};
use super::caption::{Caption, Captions};
use super::ear::{Ear, Source};
use super::fixtures::Fixtures;
use super::mixer::Feed;
use super::sound::{Sound, is_audible};
use super::voices::{MOST_WAITING, Voices};
use super::{Chime, Hearing};
use crate::content::Library;
use crate::entity::{Entities, PortalSpace};
use crate::game::Cue;

/// How often the surroundings are looked over, in seconds.
const SURVEY_INTERVAL: f32 = 0.25;

pub(super) struct Soundscape {
    library: Arc<Library>,
    bank: Bank,
    /// Those that came since the last update.
    cues: Vec<Cue>,
    voices: Voices,
    ambience: Ambience,
    fixtures: Fixtures,
    captions: Captions,
    random: Rng,
    until_survey: f32,
    in_tunnel: bool,
}

impl Soundscape {
    pub fn new(library: Arc<Library>) -> Self {
        Self {
            bank: Bank::new(library.clone()),
            cues: Vec::new(),
            voices: Voices::default(),
            ambience: Ambience::new(library.region()),
            fixtures: Fixtures::default(),
            captions: Captions::default(),
            random: Rng::with_seed(0),
            until_survey: 0.0,
            in_tunnel: false,
            library,
        }
    }

    pub fn cue(&mut self, cue: &Cue) {
        let for_the_eye = matches!(cue, Cue::Hook { action, .. } if !is_audible(action));
        if !for_the_eye && self.cues.len() < MOST_WAITING {
            self.cues.push(cue.clone());
        }
    }

    pub fn chime(&mut self, chime: Chime) {
        self.voices.ask(Source::Interface, Sound::Key { table: INTERFACE, key: chime as u32, volume: None });
    }

    /// With no feed nothing sounds, but captions go on.
    pub fn update(&mut self, hearing: &Hearing, seconds: f32, feed: Option<&Feed>) {
        self.bank.take_in();
        self.captions.age(if hearing.settings.captions { seconds } else { f32::INFINITY });
        self.pass_portals(hearing);
        let present = !self.in_tunnel && hearing.entities.player().is_some();
        self.ambience.fade(present && hearing.entities.world().is_open_air(hearing.ear.cell), seconds);
        self.take_cues(hearing);
        let Some(feed) = feed else { return self.voices.clear() };

        self.survey(hearing, seconds);
        self.ambience.play(self.library.region(), &hearing.ear, seconds, &mut self.random, &mut self.voices);
        self.fixtures.play(seconds, &mut self.voices);
        let ear = Ear { hearing, ambience: &self.ambience };
        self.voices.follow(&ear);
        self.voices.start_ready(&ear, seconds, &mut self.bank, &mut self.random, feed);
    }

    pub fn captions(&self) -> &[Caption] {
        self.captions.shown()
    }

    pub fn is_loading(&self) -> bool {
        self.bank.is_loading()
    }

    fn pass_portals(&mut self, hearing: &Hearing) {
        let in_tunnel = !matches!(hearing.entities.portal_space(), None | Some(PortalSpace::FadingIn(_)));
        if std::mem::replace(&mut self.in_tunnel, in_tunnel) != in_tunnel {
            self.chime(if in_tunnel { Chime::EnterPortal } else { Chime::LeavePortal });
        }
    }

    fn survey(&mut self, hearing: &Hearing, seconds: f32) {
        self.until_survey -= seconds;
        if self.until_survey <= 0.0 {
            self.until_survey = SURVEY_INTERVAL;
            self.ambience.survey(self.library.region(), hearing.entities.world(), &hearing.ear);
            self.fixtures.survey(hearing, &mut self.bank);
        }
    }

    fn take_cues(&mut self, hearing: &Hearing) {
        let ear = Ear { hearing, ambience: &self.ambience };
        for (source, sound) in self.cues.drain(..).filter_map(|cue| interpret(cue, hearing.entities)) {
            self.voices.ask(source, sound);
            if hearing.settings.captions {
                self.captions.note(source, sound, &ear);
            }
        }
    }
}

fn interpret(cue: Cue, entities: &Entities) -> Option<(Source, Sound)> {
    let table = |object| entities.get(object)?.sound_table();
    Some(match cue {
        Cue::Hook { object, action } => (Source::Object(object), Sound::of_hook(&action, table(object))?),
        Cue::Sound { object, sound, volume } => {
            (Source::Object(object), Sound::Key { table: table(object)?, key: sound, volume: Some(volume) })
        }
        Cue::Omen { sound } => (Source::Interface, Sound::Key { table: INTERFACE, key: sound, volume: None }),
    })
}
