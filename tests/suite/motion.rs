//! Walking, running, turning and jumping, as ACE answered them.

#[test]
fn motions_match() {
    crate::physics::cases::check("motion", 22);
}
