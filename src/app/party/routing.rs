//! Which characters a line is for.

use super::{Member, Party};
use crate::game::login::plain_name;
use crate::game::{Address, Command, Typed};

impl Party {
    /// A line that names nobody is for `addressee`. Returns whom the next such line is for.
    pub(super) fn route(
        &mut self,
        mut line: Typed,
        addressee: Option<usize>,
        mut deliver: fn(&mut Member, Typed),
    ) -> Option<usize> {
        let only = |member: Option<usize>| member.map_or(0..0, |member| member..member + 1);
        let mut chosen = only(addressee);
        while let Some(address) = line.address() {
            match address {
                Address::Switch(name) => return self.switch_by_name(&name, addressee),
                Address::As(name, rest) => (chosen, line) = (only(self.named(&name)), rest),
                Address::All(rest) => (chosen, line) = (0..self.members.len(), rest),
                Address::Now(rest) => {
                    deliver = |member, line| member.command(Command::Type(line));
                    line = rest;
                }
            }
        }
        if chosen.is_empty() {
            self.refuse_unknown_name();
        }
        self.members[chosen].iter_mut().for_each(|member| deliver(member, line.clone()));
        addressee
    }

    /// The next that has not gone, if there is one.
    pub(super) fn next_after(&self, member: usize) -> usize {
        let count = self.members.len();
        let mut others = (1..count).map(|step| (member + step) % count);
        others.find(|&other| !self.members[other].is_gone()).unwrap_or(member)
    }

    fn switch_by_name(&mut self, name: &str, from: Option<usize>) -> Option<usize> {
        let found = if name.is_empty() { from.map(|from| self.next_after(from)) } else { self.named(name) };
        match found {
            Some(member) => self.current = member,
            None => self.refuse_unknown_name(),
        }
        found
    }

    /// By its account, its character or its number from 1.
    fn named(&self, name: &str) -> Option<usize> {
        let by =
            |label: fn(&Member) -> &str| self.members.iter().position(|it| plain_name(label(it)) == plain_name(name));
        let numbered = name.parse::<usize>().ok().and_then(|n| n.checked_sub(1)).filter(|&n| n < self.members.len());
        by(Member::account).or(by(Member::name)).or(numbered)
    }

    /// The name is not repeated, since with a comma missed it is the rest of the line, which may be private.
    fn refuse_unknown_name(&mut self) {
        let names: Vec<_> = self.members.iter().map(Member::name).collect();
        let note =
            format!("That was not done: none of your characters here has that name. They are: {}.", names.join(", "));
        self.members[self.current].command(Command::Note(note));
    }
}
