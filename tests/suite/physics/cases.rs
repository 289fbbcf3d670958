//! The cases that ACE answered, run through `acdream sim`.

use std::path::Path;

use serde_json::Value;

use crate::support::{acdream, data};

/// Runs a file of cases, and pairs each with its result.
pub fn simulate(cases: &Path) -> Vec<(Value, Value)> {
    let output = acdream().arg("sim").arg("--dat-dir").arg(data("physics/dats")).arg(cases).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let parse = |text: &str| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
    let (cases, lines) =
        (parse(&std::fs::read_to_string(cases).unwrap()), parse(str::from_utf8(&output.stdout).unwrap()));
    assert!(cases.iter().map(|case| &case["id"]).eq(lines.iter().map(|line| &line["id"])));
    cases.into_iter().zip(lines.into_iter().map(|mut line| line["result"].take())).collect()
}

/// Where `got` first departs from `expected` by more than the cases allow.
pub fn difference(path: &str, expected: &Value, got: &Value) -> Option<String> {
    let same = match (expected, got) {
        (Value::Object(expected), Value::Object(got)) if expected.len() == got.len() => {
            return expected.iter().find_map(|(key, value)| match got.get(key) {
                Some(other) => difference(&format!("{path}.{key}"), value, other),
                None => Some(format!("{path}.{key} is missing")),
            });
        }
        (Value::Array(expected), Value::Array(got)) if expected.len() == got.len() => {
            let dot: f64 = expected.iter().zip(got).filter_map(|(a, b)| Some(a.as_f64()? * b.as_f64()?)).sum();
            let flipped = path.ends_with(".rotation") && dot < 0.0;
            return expected.iter().zip(got).enumerate().find_map(|(index, (value, other))| {
                let other = if flipped { &Value::from(-other.as_f64()?) } else { other };
                difference(&format!("{path}[{index}]"), value, other)
            });
        }
        (Value::Number(a), Value::Number(b)) => (a.as_f64()? - b.as_f64()?).abs() <= tolerance(path),
        // Only the landblock of a contact's cell has any effect.
        (Value::String(a), Value::String(b)) if path.ends_with("contact.cell") => a[..6] == b[..6],
        _ => expected == got,
    };
    (!same).then(|| format!("{path} is {got}, not {expected}"))
}

fn tolerance(path: &str) -> f64 {
    match path {
        _ if path.ends_with(".d") => 0.025,
        _ if path.contains(".ticks[") => 0.01,
        _ => 0.001,
    }
}

/// Where ACE is suspected of a slip, the answer must be the one that ACE gives with its slips reversed.
pub fn check(kind: &str, count: usize) {
    let results = simulate(&data(&format!("physics/{kind}.jsonl")));
    assert_eq!(results.len(), count);
    let failure = |(case, result): &(Value, Value)| {
        let expected = case.get("if_corrected").unwrap_or(&case["expect"]);
        Some(format!(
            "{} ({} {}): {}",
            case["id"],
            case["about"],
            case["depends_on"],
            difference("", expected, result)?
        ))
    };
    let failures: Vec<_> = results.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} of {count} cases differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn cell_lists_match() {
    check("cell_list", 400);
}

#[test]
fn transitions_match() {
    check("transition", 1000);
}

#[test]
fn placements_match() {
    check("place", 450);
}

#[test]
fn terrain_matches() {
    check("terrain", 200);
}

#[test]
fn scenery_matches() {
    check("scenery", 10);
}

#[test]
fn walks_match() {
    check("walk", 61);
}
