//! The radar and coordinates, against what the server says of the same things.

use acdream::game::radar::{self, Colour, Coordinates};

use super::Live;
use crate::player::Player;

impl Player {
    /// Needs an admin. Summons a monster and a vendor, and finds each on the radar.
    pub fn read_radar(&mut self, live: &Live) {
        for (class, colour) in [("prey", Colour::Gold), ("vendor", Colour::Yellow)] {
            let object = self.summon(live.world.classes[class]);
            let blip =
                self.until(class, |player| radar::blips(player.client.game()).find(|blip| blip.object == object));
            assert!(blip.colour == colour && !blip.dimmed && blip.offset.length() < 10.0, "{blip:?}");
        }
    }

    /// Needs an admin, outdoors. The server takes the player to the coordinates that the radar shows.
    pub fn teleport_to_own_coordinates(&mut self) {
        let place = Coordinates::of(&self.position()).unwrap();
        self.type_line(&format!("/mark {place}"));
        self.type_line(&format!("@tele {place}"));
        self.await_teleport();
        // It picks the middle of a cell that has the place for a corner.
        assert!(radar::course(self.client.game()).unwrap().metres < 17.5);
    }
}

#[test]
#[ignore = "needs a server"]
fn live_the_radar_shows_what_the_server_made_and_where() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    player.teleport(&live.world.travel.open_ground());
    player.read_radar(&live);
    let colours: Vec<_> = radar::blips(player.client.game()).map(|blip| blip.colour).collect();
    assert!(colours.contains(&Colour::Purple) && colours.contains(&Colour::Blue), "{colours:?}");
    player.teleport_to_own_coordinates();
    player.log_out();
}
