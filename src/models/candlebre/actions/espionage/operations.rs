//! Missions that take turns. Their chance is worked out when they fall due, from how things stand then.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    pub fn can_send(&self, (kind, count): (Operative, u32)) -> bool {
        self.own().staff[kind] >= count && !self.own().operations.is_full()
    }
}

impl Game<'_> {
    pub fn launch(&mut self, actor: PlayerId, task: Task, team: (Operative, u32), duration: Span) -> Outcome {
        let due = self.turn + self.dice(actor, Mechanic::Duration, 0).span(duration);
        let realm = &mut self.realms[actor];
        realm.staff[team.0] -= team.1;
        realm.operations.push(Operation { task, team, due, magic: realm.aid[Boost::MagicEspionage] });
        Outcome::Pending
    }
}

impl Context<'_, '_> {
    /// A team whose target is gone comes home.
    pub fn resolve_operations(&mut self, actor: PlayerId) {
        while let Some(place) =
            self.realms[actor].operations.iter().position(|operation| operation.due <= self.turn)
        {
            let audit = match self.realms[actor].operations[place].task {
                Task::Errand(errand) => self.begin_audit(actor, &errand, None),
                Task::Uprising(uprising) => self.begin_audit(actor, &uprising, None),
                Task::Declared(order) => self.begin_audit(actor, &order, None),
            };
            let Operation { task, team, magic, .. } = self.realms[actor].operations.remove(place);
            self.realms[actor].aid[Boost::MagicEspionage] = magic;
            let ending = |attempt: Option<Attempt>| {
                attempt.map_or((false, false), |attempt| (attempt.success, attempt.caught))
            };
            let (kind, (success, caught)) = match task {
                Task::Errand(errand) => (errand.kind(), ending(errand.resolve(self, actor))),
                Task::Uprising(uprising) => (uprising.kind(), ending(uprising.resolve(self, actor))),
                Task::Declared(order) => (order.kind(), order.resolve(self, actor)),
            };
            self.log.actions[actor][kind].successes += u32::from(success);
            let realm = &mut self.realms[actor];
            realm.aid.clear();
            if !caught {
                realm.staff[team.0] += team.1;
            }
            self.end_audit(audit);
        }
    }
}
