//! Test names that start with `r` and a number follow the numbered rules in `docs/entities.md`.

mod bad_input;
mod drift;
mod effects;
mod following;
mod identity;
mod orders;
mod player;
mod portal;
mod presence;
mod recordings;
mod routes;
mod stage;
