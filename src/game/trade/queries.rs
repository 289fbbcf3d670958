//! What a script can ask about trade.

use serde_json::{Value, json};

use super::{Barter, Offer, Shop, Ware, category, check_sale};
use crate::codec::ObjectId;
use crate::game::{Game, Outcome, Query, items};

pub(in crate::game) const QUERIES: &[Query] = &[
    Query {
        name: "vendor",
        help: "the vendor's wares and prices, and your shopping list",
        run: |game, _| Ok(game.trade.shop().map(|shop| vendor(game, shop)).into()),
    },
    Query { name: "bid", help: "what the vendor pays for an item of yours", run: bid },
    Query {
        name: "trade",
        help: "both offers of the secure trade",
        run: |game, _| Ok(game.trade.barter().map(|barter| trade(game, barter)).into()),
    },
];

fn vendor(game: &Game, shop: &Shop) -> Value {
    let ware = |ware: &Ware| {
        json!({
            "id": ware.object,
            "name": ware.weenie.name,
            "class": ware.weenie.class,
            "category": category(&ware.weenie),
            "price": shop.price(ware, 1),
            "stock": ware.stock,
        })
    };
    json!({
        "id": shop.vendor(),
        "currency": shop.currency(),
        "purse": shop.purse(game),
        "wares": shop.wares().iter().map(ware).collect::<Value>(),
        "shopping_list": shop.shopping_list(),
        "total": shop.total(shop.shopping_list()),
    })
}

fn bid(game: &Game, name: &str) -> Outcome<Value> {
    let object = game.find_owned(name)?;
    let price = check_sale(game, object);
    Ok(json!({ "id": object, "price": price.as_ref().ok(), "refusal": price.as_ref().err().map(ToString::to_string) }))
}

fn trade(game: &Game, barter: &Barter) -> Value {
    let item = |&id: &ObjectId| match game.entities.get(id).map(|it| it.weenie()) {
        Some(it) => {
            json!({ "id": id, "name": it.name, "class": it.class, "amount": items::amount(it), "value": it.value })
        }
        None => json!({ "id": id }),
    };
    let side = |offer: &Offer| json!({ "items": offer.objects.iter().map(item).collect::<Value>(), "accepted": offer.accepted });
    json!({ "partner": barter.partner, "revision": barter.revision, "own": side(&barter.own), "theirs": side(&barter.theirs) })
}
