//! Compares our fields with the key fields in the notes beside a capture, which have other names.

use serde_json::{Value, json};

/// Where a message may keep the position that the notes give.
const POSITIONS: [&str; 4] = [
    "/position",
    "/physics/position",
    "/movement/kind/move_to_object/origin",
    "/movement/kind/move_to_position/origin",
];

pub fn check(name: &str, fields: &Value, key_fields: &Value) {
    for (key, theirs) in key_fields.as_object().into_iter().flatten() {
        // The first only repeats which fields are there. For the second, that decoder gives the sender's name.
        if key == "flags" || (name, key.as_str()) == ("ChannelBroadcast", "text") {
            continue;
        }
        let ours = find(key, fields, theirs).unwrap_or_else(|| panic!("{name} has no {key} = {theirs}: {fields}"));
        assert!(agree(&ours, theirs), "{name} has {key} = {ours}, not {theirs}");
    }
}

fn find(key: &str, fields: &Value, theirs: &Value) -> Option<Value> {
    let first = |paths: &[&str]| paths.iter().find_map(|path| fields.pointer(path)).cloned();
    let position = || first(&POSITIONS);
    match key {
        "guid" => first(&["/object", "/character", "/created/id", "/sender"]),
        "name" => first(&["/weenie/name", "/created/name", "/sender_name"]),
        "world" => first(&["/name"]),
        "container" | "wielder" => first(&[&format!("/{key}"), &format!("/weenie/{key}")]),
        "setup" => first(&["/physics/setup"]),
        "parent" => first(&["/physics/parent/object"]),
        "property_seq" => first(&["/sequence"]),
        "cell" => position()?.get("cell").cloned(),
        "position" => position().and_then(|position| position.get("origin").or(position.get("point")).cloned()),
        "rotation_wxyz" => position()?.get("rotation").cloned(),
        "spell" => Some(json!([fields["spell"]["id"], fields["spell"]["layer"]])),
        "objdesc_counts" => ["palettes", "textures", "parts"]
            .iter()
            .map(|list| Some(fields["appearance"][list].as_array()?.len()))
            .collect(),
        "characters" => {
            let characters = fields[key].as_array()?.iter();
            Some(characters.map(|character| json!([character["id"], character["name"]])).collect())
        }
        "sequences" => theirs.as_object()?.keys().map(|kind| Some((kind.clone(), sequence(kind, fields)?))).collect(),
        "key" => fields[key].as_str().map(|name| their_property_name(name).into()),
        _ => fields.get(key).cloned(),
    }
}

fn sequence(kind: &str, fields: &Value) -> Option<Value> {
    let kind = match kind {
        "servercontrol" => "server_control",
        "forceposition" => "force_position",
        "visualdesc" | "objdesc" => "appearance",
        same => same,
    };
    let places =
        [&fields["physics"]["sequences"][kind], &fields["sequences"][kind], &fields[kind], &fields["sequence"]];
    places.into_iter().find(|value| value.is_number()).cloned()
}

fn their_property_name(ours: &str) -> &str {
    match ours {
        "HEALTH" => "CurrentHealth",
        "STAMINA" => "CurrentStamina",
        "MANA" => "CurrentMana",
        "AGE" => "Age",
        "WIELDED_SLOTS" => "CurrentWieldedLocation",
        "0x0000017B" => "GearMaxHealth",
        "WIELDER" => "Wielder",
        "CONTAINER" => "Container",
        other => other,
    }
}

fn agree(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| agree(ours, theirs))
        }
        // They print an f32 with fewer digits.
        (Value::Number(_), Value::Number(number)) if number.is_f64() => {
            ours.as_f64().map(|n| n as f32) == theirs.as_f64().map(|n| n as f32)
        }
        (Value::Bool(truth), Value::Number(_)) => *theirs == u8::from(*truth),
        (Value::String(id), Value::Number(_)) => acdream::codec::parse_hex(id).ok() == theirs.as_u64(),
        _ => ours == theirs,
    }
}
