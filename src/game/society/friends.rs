//! The players whose comings and goings the server reports.

use std::collections::BTreeMap;

use serde::Serialize;

use super::family::{act, pick};
use super::{Command, Event};
use crate::codec::ObjectId;
use crate::game::verb::verb;
use crate::game::{Game, Outbox, Outcome, Verb, items};
use crate::protocol::{self, FriendsChange, SocialAction};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Friend {
    pub id: ObjectId,
    pub name: String,
    pub online: bool,
}

pub(super) fn update(friends: &mut Vec<Friend>, sent: &[protocol::Friend], change: FriendsChange, outbox: &mut Outbox) {
    let kept = friends.drain(..).filter(|_| change != FriendsChange::WHOLE_LIST);
    let mut by_id: BTreeMap<_, _> = kept.map(|friend| (friend.id, friend)).collect();
    for &protocol::Friend { id, ref name, online, appears_offline, .. } in sent {
        match change {
            FriendsChange::REMOVED => by_id.remove(&id),
            _ => by_id.insert(id, Friend { id, name: name.to_string(), online: online && !appears_offline }),
        };
    }
    friends.extend(by_id.into_values());
    friends.sort_by(|a, b| b.online.cmp(&a.online).then_with(|| a.name.cmp(&b.name)));
    outbox.emit(Event::Friends { friends: friends.clone() });
}

/// One at a time even when all are to go, since ACE does not answer the message that removes them all.
pub(super) fn remove(friends: impl IntoIterator<Item = ObjectId>, outbox: &mut Outbox) {
    friends.into_iter().for_each(|friend| outbox.act(SocialAction::RemoveFriend { friend }));
}

pub(super) const WORDS: &[Verb] = &[
    verb(&[""], "", "list your friends", |game, _| list(game, "Friends", |_| true)),
    verb(&["online"], "", "list those who are online", |game, _| list(game, "Friends online", |it| it.online)),
    verb(&["add"], "NAME", "add a friend", |game, name| act(game, SocialAction::AddFriend { name: name.into() })),
    verb(&["remove"], "NAME", "remove one", |game, name| {
        let friends = game.society.friends.iter().map(|friend| (friend.id, &*friend.name));
        super::obey(game, Command::Unfriend(pick(game, name, friends, "a friend")?))
    }),
    verb(&["remove -all"], "", "remove them all", |game, _| {
        items::ask_first(game, "Remove all of your friends?", Command::UnfriendAll);
        Ok(())
    }),
];

fn list(game: &mut Game, title: &str, wanted: fn(&Friend) -> bool) -> Outcome {
    let friends = game.society.friends.iter().filter(|friend| wanted(friend));
    let names: Vec<_> = friends.map(|it| [&*it.name, if it.online { " (online)" } else { "" }].concat()).collect();
    super::tell_player(game, format!("{title}: {}.", if names.is_empty() { "none".into() } else { names.join(", ") }))
}
