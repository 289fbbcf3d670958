//! Questions with a yes or a no: the server's, and the client's own before something that cannot be undone.

use std::collections::VecDeque;

use serde::Serialize;

use super::Event;
use crate::game::{Command, Game, Line, News, Outbox, Outcome};
use crate::protocol::{Confirmation, GameEvent, PlayerAction, PlayerEvent};

/// ACE asks one of each kind at most.
const MOST_QUESTIONS: usize = 16;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Question {
    pub kind: &'static str,
    pub text: String,
    #[serde(skip)]
    asker: Asker,
}

#[derive(Debug, Clone, PartialEq)]
enum Asker {
    Server(Confirmation, u32),
    /// With what a yes does.
    Client(Box<Command>),
}

/// Only the first is shown, and an answer is to that one.
#[derive(Default)]
pub(super) struct Questions(VecDeque<Question>);

impl Questions {
    pub fn first(&self) -> Option<&Question> {
        self.0.front()
    }

    /// Tells the player of any question that the change brings to the front.
    fn change<T>(&mut self, outbox: &mut Outbox, change: impl FnOnce(&mut VecDeque<Question>) -> T) -> T {
        let before = self.first().cloned();
        let result = change(&mut self.0);
        match self.first() {
            now if now == before.as_ref() => {}
            Some(question) => {
                outbox.show(Line::notice(format!("{} (/yes or /no)", question.text)));
                outbox.emit(Event::Question { kind: question.kind, text: question.text.clone() });
            }
            None => outbox.emit(Event::QuestionOver),
        }
        result
    }
}

/// Runs the command if the player says yes. It goes before the server's questions, since the player has just caused it.
pub(in crate::game) fn ask_first(game: &mut Game, text: impl Into<String>, then: impl Into<Command>) {
    let question = Question { kind: "client", text: text.into(), asker: Asker::Client(Box::new(then.into())) };
    game.items.questions.change(&mut game.outbox, |questions| {
        questions.retain(is_the_servers);
        questions.push_front(question);
    });
}

fn is_the_servers(question: &Question) -> bool {
    matches!(question.asker, Asker::Server(..))
}

pub(super) fn answer(game: &mut Game, accepted: bool) -> Outcome {
    let question = game.items.questions.change(&mut game.outbox, VecDeque::pop_front);
    match question.ok_or("There is no question to answer.")?.asker {
        Asker::Server(kind, context) => game.outbox.act(PlayerAction::ConfirmationResponse { kind, context, accepted }),
        Asker::Client(command) if accepted => game.obey(*command)?,
        Asker::Client(_) => {}
    }
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    let (questions, outbox) = (&mut game.items.questions, &mut game.outbox);
    match *news {
        News::Event(&GameEvent::Player(PlayerEvent::ConfirmationRequest { kind, context, ref text })) => {
            let question = put_into_words(kind, context, text);
            if questions.0.len() < MOST_QUESTIONS && !questions.0.contains(&question) {
                questions.change(outbox, |questions| questions.push_back(question));
            }
        }
        News::Event(&GameEvent::Player(PlayerEvent::ConfirmationDone { kind, context })) => {
            let index = questions.0.iter().position(|question| question.asker == Asker::Server(kind, context));
            let withdrawn = questions.change(outbox, |questions| questions.remove(index?));
            // ACE forgets these two by itself. It asks no more of any other kind until it has had an answer.
            if withdrawn.is_some() && !matches!(kind, Confirmation::SWEAR_ALLEGIANCE | Confirmation::FELLOWSHIP) {
                outbox.act(PlayerAction::ConfirmationResponse { kind, context, accepted: false });
            }
        }
        News::Cancelled | News::Teleported | News::Died => {
            questions.change(outbox, |questions| questions.retain(is_the_servers));
        }
        _ => {}
    }
}

/// For two kinds the server's text is only the name of whoever asks.
fn put_into_words(confirmation: Confirmation, context: u32, text: &str) -> Question {
    let (kind, text) = match confirmation {
        Confirmation::SWEAR_ALLEGIANCE => ("allegiance", format!("{text} wants to swear allegiance to you. Accept?")),
        Confirmation::FELLOWSHIP => ("fellowship", format!("{text} invites you to join a fellowship. Accept?")),
        Confirmation::CRAFT => ("craft", format!("{text} Go ahead?")),
        Confirmation::ALTER_SKILL => ("skill", text.into()),
        Confirmation::ALTER_ATTRIBUTE => ("attribute", text.into()),
        Confirmation::AUGMENTATION => ("augmentation", text.into()),
        _ => ("other", text.into()),
    };
    Question { kind, text, asker: Asker::Server(confirmation, context) }
}
