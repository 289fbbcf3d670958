//! What there is to see or hear of play. A host with no screen and no speakers drops it.

use crate::codec::ObjectId;
use crate::dat::HookAction;

#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// An animation or a script reached a hook, such as a burst of particles.
    Hook { object: ObjectId, action: HookAction },
}
