//! The claims of the balance review, in its order, each with the tests that would bear it out.

use super::{
    Bout, Claim,
    Quantity::{
        self, Abilities, AlsoUnlocked, Bar, Cost, CostPerStrength, Counter, Of, Strength, Survival,
        Technologies,
    },
    Relation::{Above, AtLeast, Below, Equals},
};
use crate::models::skirmish::{
    figures::Figure::{Loss, ValuePerCost, Win},
    rules::{
        ReviewRules,
        Terrain::{self, Base, Flat, Forest},
    },
};

const PATROL: &str = "scout_patrol";
const SENTINEL: &str = "synthetical_sentinel";
const LASER: &str = "laser_infantry";
const SCOUT: &str = "scout_rover";
const IMPACT: &str = "impact_rover";
const PLASMA: &str = "plasma_sentinels";
const GATLING: &str = "gatling_troopers";
const MISSILE: &str = "missile_infantry";
const SILKSTEEL: &str = "silksteel_skirmisher";
const JET: &str = "missile_needlejet";
const TURRET_ROVER: &str = "impact_rover+laser_turret";
const JAMMER: &str = "plasma_sentinels+comm_jammer";
const STACK: &str = "plasma_sentinels plasma_sentinels plasma_sentinels plasma_sentinels";

fn win(attackers: &'static str, defenders: &'static str, terrain: Terrain) -> Quantity {
    Of(Win, Bout(attackers, defenders, terrain))
}

#[rustfmt::skip]
pub fn all(review: &ReviewRules) -> Vec<Claim> {
    let [even, strong, slim] = [review.even, review.strong, review.slim].map(|percent| Bar(percent / 100.0));
    let claim = |name, says, tests: &[_]| Claim { name, says, tests: tests.to_vec() };
    let jet_worth = |defenders| Of(ValuePerCost, Bout(JET, defenders, Base));
    let early = [PATROL, SENTINEL, LASER, SCOUT, IMPACT, PLASMA];
    vec![
        claim("sentinels_hold_bases", "Sentinels hold a base against the next tier",
            &[(win(IMPACT, SENTINEL, Base), Below, even)]),
        claim("only_sentinels_hold", "No other first-tier unit holds a base against the next tier, nor Sentinels the open",
            &[(PATROL, Base), (LASER, Base), (SCOUT, Base), (SENTINEL, Flat)]
                .map(|(unit, terrain)| (win(IMPACT, unit, terrain), AtLeast, even))),
        claim("laser_crushes_patrols", "Laser Infantry crush Scout Patrols",
            &[Base, Flat].map(|terrain| (win(LASER, PATROL, terrain), AtLeast, strong))),
        claim("laser_beats_sentinels", "Laser Infantry beat Sentinels in the open",
            &[(win(LASER, SENTINEL, Flat), AtLeast, even)]),
        claim("laser_is_exposed", "Laser Infantry that beat Sentinels then fall to a counter-attack",
            &[(Counter(Bout(LASER, SENTINEL, Flat)), AtLeast, even)]),
        claim("battery_helps", "An Impact Battery improves Laser Infantry",
            &[(win("laser_infantry+impact_battery", SENTINEL, Base), Above, win(LASER, SENTINEL, Base))]),
        claim("scout_survives", "A Scout Rover tends to survive attacking strength 3 in the open",
            &[LASER, SENTINEL].map(|unit| (Survival(Bout(SCOUT, unit, Flat)), AtLeast, even))),
        claim("scout_fails_at_bases", "A Scout Rover cannot kill a Scout Patrol in a base",
            &[(win(SCOUT, PATROL, Base), Below, slim)]),
        claim("two_scouts_succeed", "Two Scout Rovers can probably kill a Scout Patrol in a base",
            &[(win("scout_rover scout_rover", PATROL, Base), AtLeast, even)]),
        claim("turret_arms_scout", "With a Laser Turret a Scout Rover wins in the open",
            &[PATROL, LASER, SENTINEL].map(|unit| (win("scout_rover+laser_turret", unit, Flat), AtLeast, even))),
        claim("impact_dominates", "The Impact Rover dominates the open field of its day",
            &[PATROL, SENTINEL, LASER, SCOUT, PLASMA].map(|unit| (win(IMPACT, unit, Flat), AtLeast, strong))),
        claim("impact_unsure_at_bases", "The Impact Rover is not sure of beating Sentinels in a base",
            &[(win(IMPACT, SENTINEL, Base), Below, strong)]),
        claim("impact_weakened_at_bases", "The Impact Rover has strength 4.5 against a base",
            &[(Strength(Bout(IMPACT, SENTINEL, Base)), Equals, Bar(review.rover_strength))]),
        claim("massed_impact_captures", "Massed Impact Rovers take a base",
            &[(win("impact_rover impact_rover impact_rover impact_rover",
                "synthetical_sentinel synthetical_sentinel", Base), AtLeast, strong)]),
        claim("impact_beats_later_units", "In the open the Impact Rover beats later units",
            &[GATLING, MISSILE, SILKSTEEL].map(|unit| (win(IMPACT, unit, Flat), AtLeast, even))),
        claim("turret_extends_impact", "A Laser Turret takes the Impact Rover to strength 6, and keeps it useful", &[
            (Strength(Bout(TURRET_ROVER, MISSILE, Flat)), Equals, Bar(review.turret_strength)),
            (win(TURRET_ROVER, MISSILE, Flat), AtLeast, even),
        ]),
        claim("plasma_stops_impact", "Plasma Sentinels in a base stop the Impact Rover",
            &[(win(IMPACT, PLASMA, Base), Below, slim)]),
        claim("plasma_counters", "Plasma Sentinels have a fair chance attacking the Impact Rover",
            &[(win(PLASMA, IMPACT, Flat), AtLeast, slim)]),
        claim("gatling_beats_earlier_units", "Gatling Troopers beat every earlier unit",
            &[Base, Flat].map(|terrain| early.map(|unit| (win(GATLING, unit, terrain), AtLeast, even))).concat()),
        claim("gatling_is_dear", "Gatling Troopers cost much for their strength",
            &[IMPACT, MISSILE, SILKSTEEL].map(|unit| (CostPerStrength(GATLING), Above, CostPerStrength(unit)))),
        claim("missile_defends_worse", "Missile Infantry defend worse than Gatling Troopers",
            &[(IMPACT, Flat), (GATLING, Flat), (SILKSTEEL, Flat), (SILKSTEEL, Forest)]
                .map(|(unit, terrain)| (win(unit, MISSILE, terrain), Above, win(unit, GATLING, terrain)))),
        claim("missile_attacks_cheaply", "Missile Infantry are cheaper, and attack well", &[
            (Cost(MISSILE), Below, Cost(GATLING)),
            (win(MISSILE, PLASMA, Base), AtLeast, even),
        ]),
        claim("missile_suits_stacks", "Missile Infantry are the better buy against a stack",
            &[(Of(ValuePerCost, Bout(MISSILE, STACK, Base)), Above, Of(ValuePerCost, Bout(GATLING, STACK, Base)))]),
        claim("missile_stands_alone", "Missile Infantry need little research, which gives no other attacker", &[
            (Technologies(MISSILE), Below, Technologies(GATLING)),
            (AlsoUnlocked(MISSILE), Equals, Bar(0.0)),
        ]),
        claim("jets_soften", "A Needlejet's strike turns a poor attack into a good one", &[
            (win(IMPACT, PLASMA, Base), Below, slim),
            (win("missile_needlejet impact_rover", PLASMA, Base), AtLeast, even),
        ]),
        claim("jets_have_counters", "Interceptors and SAM Missiles blunt Needlejets",
            &["plasma_sentinels missile_interceptor", "plasma_sentinels+sam_missiles"]
                .map(|cover| (jet_worth(cover), Below, jet_worth(PLASMA)))),
        claim("jets_can_be_downed", "Gatling Turrets and Skirmishers can shoot down Needlejets",
            &["impact_rover+gatling_turret", SILKSTEEL].map(|unit| (Of(Loss, Bout(JET, unit, Flat)), Above, Bar(0.0)))),
        claim("tracking_foils_jets", "AAA Tracking makes a strike on a Skirmisher a losing trade",
            &[(Of(ValuePerCost, Bout(JET, "silksteel_skirmisher+aaa_tracking", Base)), Below, Bar(0.0))]),
        claim("skirmisher_needs_research", "The Skirmisher needs more research than Missile Infantry",
            &[(Technologies(SILKSTEEL), Above, Technologies(MISSILE))]),
        claim("skirmisher_needs_abilities", "The Skirmisher is weak without abilities, and good with them", &[
            (win(SILKSTEEL, PLASMA, Base), Below, even),
            (win("silksteel_skirmisher+laser_turret", PLASMA, Base), AtLeast, even),
        ]),
        claim("skirmisher_is_versatile", "No land unit has a wider choice of abilities than the Skirmisher",
            &[PLASMA, GATLING, IMPACT].map(|unit| (Abilities(SILKSTEEL), AtLeast, Abilities(unit)))),
        claim("skirmisher_is_no_rover", "Defences against rovers do not touch the Skirmisher", &[
            (win(SILKSTEEL, JAMMER, Base), Equals, win(SILKSTEEL, PLASMA, Base)),
            (win(SILKSTEEL, JAMMER, Base), Above, win(TURRET_ROVER, JAMMER, Base)),
        ]),
    ]
}
