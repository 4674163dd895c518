//! Hosts, the armies that follow a leader. Only they move; garrisons stay where they are raised or left.

use super::troops::Troops;
use crate::models::candlebre::prelude::*;

pub const MAX_HOSTS: usize = 4;
/// The fastest unit's moves, and one for the roads.
pub const MAX_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostId {
    pub faction: Faction,
    slot: u8,
}

impl HostId {
    pub fn all(faction: Faction) -> impl Iterator<Item = Self> + Clone {
        (0..MAX_HOSTS as u8).map(move |slot| Self { faction, slot })
    }

    pub fn slot(self) -> usize {
        usize::from(self.slot) % MAX_HOSTS
    }

    fn bit(self) -> u32 {
        1 << (self.faction.place() * MAX_HOSTS + self.slot())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostSet(u32);

impl HostSet {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for HostSet {
    type Item = HostId;

    fn next(&mut self) -> Option<HostId> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            HostId { faction: Faction::nth(lowest / MAX_HOSTS), slot: (lowest % MAX_HOSTS) as u8 }
        })
    }
}

impl FromIterator<HostId> for HostSet {
    fn from_iter<I: IntoIterator<Item = HostId>>(hosts: I) -> Self {
        Self(hosts.into_iter().fold(0, |set, host| set | host.bit()))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Host {
    pub at: ProvinceId,
    pub troops: Troops,
    pub spies: u32,
    /// Provinces that it may still enter this turn.
    pub moves: u8,
    /// The first turn in which it may move again after an attack.
    pub rested_by: u32,
    /// The last turn in which it marched, fought or rested after a fight.
    pub busy_until: u32,
    /// A province that it has agreed with an ally to attack.
    pub objective: Option<ProvinceId>,
}

impl Game<'_> {
    pub fn host(&self, id: HostId) -> Option<&Host> {
        self.realms[id.faction].hosts[id.slot()].as_ref()
    }

    /// For any change but of place.
    pub fn update_host(&mut self, id: HostId, change: impl FnOnce(&mut Host)) {
        if let Some(host) = &mut self.realms[id.faction].hosts[id.slot()] {
            let before = host.troops;
            change(host);
            let hosted = &mut self.provinces[host.at].hosted;
            *hosted = hosted.without(before) + host.troops;
        }
    }

    /// With every leader's place taken, the troops join the garrison instead.
    pub fn raise_host(&mut self, faction: Faction, at: ProvinceId, troops: Troops) {
        match HostId::all(faction).find(|&id| self.host(id).is_none()) {
            Some(id) => self.put_host(id, Host { at, troops, busy_until: self.turn, ..Host::default() }),
            None => self.provinces[at].garrison += troops,
        }
    }

    fn put_host(&mut self, id: HostId, host: Host) {
        let province = &mut self.provinces[host.at];
        province.hosts.0 |= id.bit();
        province.hosted += host.troops;
        self.realms[id.faction].hosts[id.slot()] = Some(host);
    }

    pub fn remove_host(&mut self, id: HostId) -> Option<Host> {
        let host = self.realms[id.faction].hosts[id.slot()].take()?;
        let province = &mut self.provinces[host.at];
        province.hosts.0 &= !id.bit();
        province.hosted = province.hosted.without(host.troops);
        Some(host)
    }

    pub fn move_host(&mut self, id: HostId, to: ProvinceId) {
        if let Some(host) = self.remove_host(id) {
            self.put_host(id, Host { at: to, busy_until: host.busy_until.max(self.turn), ..host });
        }
    }

    /// A host without its leader becomes the garrison of the nearest province, and its spies go home.
    pub fn disband_host(&mut self, id: HostId) {
        let Some(host) = self.remove_host(id) else { return };
        self.station(id.faction, host.at, host.troops);
        self.realms[id.faction].staff[Operative::Spy] += host.spies;
    }

    /// Adds troops to the garrison of the faction's province nearest to a place.
    pub fn station(&mut self, faction: Faction, near: ProvinceId, troops: Troops) {
        if let Some(home) = self.nearest_province(faction, near) {
            self.provinces[home].garrison += troops;
        }
    }

    /// Sends home every host that stands where it is no longer welcome.
    pub fn recall_stranded_hosts(&mut self, faction: Faction) {
        for id in HostId::all(faction) {
            let Some(at) = self.host(id).map(|host| host.at) else { continue };
            if !self.view(faction).is_friendly(at) {
                match self.nearest_province(faction, at) {
                    Some(home) => self.move_host(id, home),
                    None => _ = self.remove_host(id),
                }
            }
        }
    }

    /// The garrison and every host there.
    #[inline]
    pub fn troops_in(&self, id: ProvinceId) -> Troops {
        let province = &self.provinces[id];
        province.garrison + province.hosted
    }

    pub fn troops_of(&self, faction: Faction) -> Troops {
        let realm = &self.realms[faction];
        let garrisons: Troops = realm.holdings.provinces.iter().map(|&id| self.provinces[id].garrison).sum();
        garrisons + realm.hosts.iter().flatten().map(|host| host.troops).sum()
    }

    /// Removes units, from garrisons before hosts, and returns how many there were to remove.
    pub fn take_troops(&mut self, faction: Faction, unit: Unit, count: u32) -> u32 {
        let mut wanted = count;
        let mut draw_from = |troops: &mut Troops| {
            let taken = troops[unit].min(wanted);
            troops[unit] -= taken;
            wanted -= taken;
        };
        let held = &self.realms[faction].holdings.provinces;
        held.iter().for_each(|&id| draw_from(&mut self.provinces[id].garrison));
        HostId::all(faction).for_each(|id| self.update_host(id, |host| draw_from(&mut host.troops)));
        count - wanted
    }

    /// Hands units to another faction's first host or, if it has none, to a garrison.
    pub fn give_troops(&mut self, from: Faction, to: Faction, unit: Unit, count: u32) -> Troops {
        let troops = Troops::of(unit, self.take_troops(from, unit, count));
        match HostId::all(to).find(|&id| self.host(id).is_some()) {
            Some(id) => self.update_host(id, |host| host.troops += troops),
            None => self.station(to, ProvinceId::default(), troops),
        }
        troops
    }

    /// As a host sets out, it leaves or picks up units so that `keep` stay behind.
    pub fn set_out(&mut self, id: HostId, keep: u32) {
        let Some(&Host { at, troops, .. }) = self.host(id) else { return };
        let marching = self.view(id.faction).marching(id, keep);
        let garrison = &mut self.provinces[at].garrison;
        *garrison = (*garrison + troops).less(marching);
        self.update_host(id, |host| host.troops = marching);
    }

    pub fn campaign(&mut self, faction: Faction) {
        let rules = self.rules[faction];
        for id in HostId::all(faction) {
            if self.host(id).is_none_or(|host| self.turn < host.rested_by) {
                continue;
            }
            self.update_host(id, |host| host.moves = rules.units.pace(host.troops) + rules.war.roads);
            let marched = self.consult(faction, Question::Campaign(id)).is_some();
            if marched && self.host(id).is_some_and(|host| host.moves > 0) {
                self.consult(faction, Question::Assault(id));
            }
        }
    }
}

impl View<'_> {
    /// Its own or an ally's.
    #[inline]
    pub fn is_friendly(&self, id: ProvinceId) -> bool {
        self.friends().includes(self.land(id).owner)
    }

    #[inline]
    pub fn may_enter(&self, id: ProvinceId) -> bool {
        let land = self.land(id);
        self.is_friendly(id) & (self.turn() >= land.closed_until.max(land.vacated_until))
    }

    /// The troops that a host would set out with, leaving `keep` behind if the province is its own.
    pub fn marching(&self, id: HostId, keep: u32) -> Troops {
        let Some(host) = self.host(id) else { return Troops::default() };
        self.own_province(host.at).map_or(host.troops, |province| {
            let all = host.troops + province.garrison;
            all.less(all.first(keep))
        })
    }
}

/// A march through friendly provinces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct March {
    pub host: HostId,
    pub route: [ProvinceId; MAX_STEPS],
    pub steps: u8,
    pub keep: u32,
}

impl March {
    fn path(&self) -> &[ProvinceId] {
        &self.route[..MAX_STEPS.min(self.steps.into())]
    }

    fn destination(&self) -> ProvinceId {
        self.path().last().copied().unwrap_or_default()
    }
}

impl Action for March {
    fn kind(&self) -> ActionKind {
        ActionKind::March
    }

    fn allowed(&self, view: &View) -> bool {
        let step = |from, &to| (view.map().adjacent(from, to) && view.may_enter(to)).then_some(to);
        view.host(self.host).is_some_and(|host| {
            (1..=host.moves).contains(&self.steps) && self.path().iter().try_fold(host.at, step).is_some()
        })
    }

    fn perform(&self, game: &mut Game, _: Faction, _: Chance) -> Outcome {
        game.set_out(self.host, self.keep);
        game.move_host(self.host, self.destination());
        game.update_host(self.host, |host| host.moves -= self.steps);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("marches army {} to {}", self.host.slot() + 1, names.place(self.destination()))
    }
}
