//! Things to carry. Each has an id made from its name, and "Arrow#2" is a second "Arrow".

use acdream::codec::ObjectId;
use acdream::protocol::*;
use glam::Vec3;

use crate::harness::Harness;

pub fn id(name: &str) -> ObjectId {
    ObjectId(0x9000_0000 | crc32fast::hash(name.as_bytes()) & 0xFF_FFFF)
}

pub struct Thing {
    pub id: ObjectId,
    pub weenie: WeenieDescription,
}

pub fn thing(key: &str) -> Thing {
    let name = key.split('#').next().unwrap();
    let (class, item_type) = (id(name).0 & 0xFFFF, ItemType::MISCELLANEOUS);
    Thing { id: id(key), weenie: WeenieDescription { name: name.into(), class, item_type, ..Default::default() } }
}

impl Thing {
    pub fn with(mut self, change: impl FnOnce(&mut WeenieDescription)) -> Self {
        change(&mut self.weenie);
        self
    }

    /// Of 100 at most.
    pub fn stack(self, size: u16) -> Self {
        self.with(|it| (it.stack_size, it.max_stack_size) = (Some(size), Some(100)))
    }

    pub fn of(self, item_type: ItemType) -> Self {
        self.with(|it| it.item_type = item_type)
    }

    pub fn fits(self, slots: Slots) -> Self {
        self.with(|it| it.valid_slots = Some(slots))
    }

    pub fn flagged(self, flags: ObjectFlags) -> Self {
        self.with(|it| it.flags |= flags)
    }

    /// It is used on things of these types, the player among them.
    pub fn used_on(self, types: ItemType) -> Self {
        self.with(|it| (it.usable, it.target_type) = (Some(0x22_0008), Some(types)))
    }

    pub fn iron(self) -> Self {
        self.with(|it| (it.material, it.workmanship) = (Some(61), Some(5.0)))
    }
}

pub fn pack(name: &str, capacity: u8) -> Thing {
    thing(name).of(ItemType::CONTAINER).with(|it| it.item_capacity = Some(capacity))
}

pub fn blade(name: &str) -> Thing {
    thing(name).of(ItemType::MELEE_WEAPON).fits(Slots::MELEE_WEAPON)
}

pub fn person(name: &str) -> Thing {
    thing(name).of(ItemType::CREATURE).flagged(ObjectFlags::STUCK)
}

pub fn chest() -> Thing {
    pack("Chest", 30).flagged(ObjectFlags::STUCK).with(|it| it.container_capacity = Some(2))
}

pub fn book(pages: &[(ObjectId, Option<&str>)]) -> BookEvent {
    let page = |&(author, text): &(_, Option<&str>)| Page {
        author,
        author_name: "Scribe".into(),
        text: text.map(Into::into),
        ..Default::default()
    };
    let pages = pages.iter().map(page).collect();
    BookEvent::BookDataResponse(
        Book { object: id("Diary"), max_pages: 3, max_page_length: 400, pages, ..Default::default() }.into(),
    )
}

pub fn put(name: &str, container: ObjectId, place: u32) -> ItemAction {
    ItemAction::PutItemInContainer { object: id(name), container, place }
}

pub fn wield(name: &str, slots: Slots) -> ItemAction {
    ItemAction::GetAndWieldItem { object: id(name), slots }
}

fn kind(thing: &Thing) -> ContentKind {
    if thing.weenie.item_type == ItemType::CONTAINER { ContentKind::PACK } else { ContentKind::ITEM }
}

/// The server's part.
impl Harness {
    /// In the world, with empty packs and nothing sent yet.
    pub fn empty_handed() -> Self {
        let mut harness = Self::in_world();
        let carried = Vec::from_iter(harness.game.belongings().carried().map(|item| item.id()));
        carried.into_iter().for_each(|object| harness.receive(ItemMessage::InventoryRemoveObject { object }));
        harness.sent.clear();
        harness
    }

    /// After what is there already.
    pub fn stock(&mut self, container: ObjectId, things: impl IntoIterator<Item = Thing>) {
        for thing in things {
            let (object, kind) = (thing.id, kind(&thing));
            self.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 999, kind });
            self.create(object, WeenieDescription { container: Some(container), ..thing.weenie }, None);
        }
    }

    pub fn stock_pack(&mut self, things: impl IntoIterator<Item = Thing>) {
        self.stock(self.player(), things);
    }

    pub fn put_on(&mut self, thing: Thing, slots: Slots) {
        let weenie = WeenieDescription { wielder: Some(self.player()), wielded_slots: Some(slots), ..thing.weenie };
        self.create(thing.id, weenie, None);
    }

    /// A metre away.
    pub fn set_down(&mut self, thing: Thing) {
        self.create(thing.id, thing.weenie, Some(Vec3::X));
    }

    pub fn open_up(&mut self, container: Thing, things: impl IntoIterator<Item = Thing>) {
        let (outer, things) = (container.id, Vec::from_iter(things));
        self.set_down(container);
        let contents = things.iter().map(|thing| Content { object: thing.id, kind: kind(thing) }).collect();
        self.event(ItemEvent::ViewContents { container: outer, contents });
        for thing in things {
            self.create(thing.id, WeenieDescription { container: Some(outer), ..thing.weenie }, None);
        }
    }

    /// Says that it is first in the main pack, and lets a tick pass.
    pub fn confirm_packed(&mut self, name: &str) {
        let (object, container) = (id(name), self.player());
        self.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind: ContentKind::ITEM });
        self.wait(0.04);
    }

    pub fn resize_stack(&mut self, name: &str, size: u32) {
        self.receive(ItemMessage::SetStackSize { sequence: 0, object: id(name), size, value: size * 2 });
    }

    pub fn names_in(&self, container: ObjectId) -> Vec<&str> {
        self.game.belongings().contents(container).map(|item| item.name()).collect()
    }

    pub fn knows_of(&self, name: &str) -> bool {
        self.game.entities().get(id(name)).is_some()
    }

    /// Exactly these have been sent since the last check.
    #[track_caller]
    pub fn assert_sent<A: Into<GameAction>>(&mut self, actions: impl IntoIterator<Item = A>) {
        let actions: Vec<GameAction> = actions.into_iter().map(Into::into).collect();
        assert_eq!(self.take_actions(), actions, "after {:?}", self.last_line());
    }

    #[track_caller]
    pub fn assert_silent(&mut self) {
        self.assert_sent::<ItemAction>([]);
    }

    #[track_caller]
    pub fn assert_refused(&mut self, line: &str, why: &str) {
        self.type_line(line);
        assert_eq!(self.last_line(), why);
        self.assert_silent();
    }
}
