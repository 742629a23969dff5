//! Removes what a bankrupt company has run.

use super::Transport;
use crate::{CompanyId, Id, Map, Owner, Pool, TileIndex};

fn remove_all<I: Id, T>(pool: &mut Pool<I, T>, goes: impl Fn(&T) -> bool) -> Vec<T> {
    let ids: Vec<_> = pool.iter().filter(|(_, item)| goes(item)).map(|(id, _)| id).collect();
    ids.into_iter().filter_map(|id| pool.remove(id)).collect()
}

impl Transport {
    /// The map must still show whose the depots and buoys are, and the caller then clears the company's tiles.
    pub(crate) fn forget_company(&mut self, map: &Map, company: CompanyId) {
        let owner = Owner::Company(company);
        let is_own = |at: &TileIndex| map.tile(*at).owner() == owner;
        for vehicle in remove_all(&mut self.vehicles, |vehicle| vehicle.owner == owner) {
            vehicle.orders.and_then(|list| self.order_lists.remove(list));
        }
        remove_all(&mut self.groups, |group| group.owner == owner);
        remove_all(&mut self.stations, |it| it.owner == owner || it.tiles.iter().any(is_own));
        remove_all(&mut self.depots, |depot| is_own(&depot.at));
        self.rules.retain(|rule| rule.company != company);
        self.traffic.forget(owner, &self.vehicles);
    }
}
