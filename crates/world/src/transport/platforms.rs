//! The tiles of NewGRFs' stations that are buildings, and carry no track.

use coupler_savegame::{Result, Savegame};

use crate::{StationId, StationPart, Tile, World};

/// Marks each such tile. The game works this out on every load, from the station's list of NewGRF designs.
pub(crate) fn block_platforms(world: &mut World, save: &Savegame) -> Result<()> {
    if world.data.newgrfs().is_none() {
        return Ok(());
    }
    for record in save.records("STNN")? {
        let record = record?;
        let Some(station) = world.transport.stations.get(StationId(record.index() as u16)) else { continue };
        let designs = record.list("speclist")?;
        for &at in &station.tiles {
            let tile = world.map.tile(at);
            if matches!(tile.station_part(), Some(StationPart::Rail | StationPart::RailWaypoint)) {
                let design = usize::from(tile.station_design());
                let is_blocked = match designs.get(design).filter(|_| design != 0) {
                    Some(it) => {
                        world.data.is_platform_blocked(it.int("grfid")?, it.int("localidx")?, tile.m5)
                    }
                    None => false,
                };
                world.map.set_tile(at, Tile { m6: tile.m6 & !1 | u8::from(is_blocked), ..tile });
            }
        }
    }
    world.transport.recount_infrastructure(&world.map);
    Ok(())
}

impl Tile {
    /// The place of a station tile's design in its station's list, or 0 for the original one.
    pub fn station_design(self) -> u8 {
        self.m4
    }

    /// Whether this is a tile of a railway station that no train can enter.
    pub fn is_blocked_platform(self) -> bool {
        self.m6 & 1 != 0 && matches!(self.station_part(), Some(StationPart::Rail | StationPart::RailWaypoint))
    }
}
