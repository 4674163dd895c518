//! The variables that each kind of formula can use.

use crate::formula::inputs;

inputs! {
    pub Level { level }
    pub Levels { level, rival_level }
    pub Combat { attacker_gold, defender_gold }
    pub Value { value }
    pub Prisoners { prisoners }
    pub Slaughter { prisoners, level }
    pub Earned { earned }
    pub CivilianSpell { spell_level, level }
    pub Units { units }
    pub Neighbours { neighbours }
    pub Income { income }
    pub Revenue { land, infrastructure }
    pub Revolt { loyalty, units }
    pub Provinces { provinces }
    pub Spell { spell_level }
    pub Ruin { spell_level, income }
    pub Training { combat }
    pub Standing { standing }
    pub Ratio { own, rival }
    pub Honor { honor }
    pub Honors { honor, rival_honor }
    pub Turns { turns }
    pub Land { turn, income }
    pub Deal { to_them, to_you, income }
    pub Favor { favor }
    pub Threat { income, threat }
    pub Bargain { standing, honor_val, offer, regard, size, military, economic, turns }
    pub Intervention { standing, standing_with_target, honor_val, offer, regard, military }
    pub Military { military }
    pub Truce { military, turn, target_income }
    pub Knowledge { points_needed, points_per_turn }
    pub Gift { infamy, giver_honorable, smaller }
    pub Alliance { standing, both_honorable, either_infamous }
    pub Coordinate { provinces_between, turns }
    pub Invitation { standing, ways_and_means }
    pub Espi { espi }
    pub Spies { spies }
    pub Contest { espi, rival_espi }
    pub Infiltration { espi, rival_espi, rival_taverns }
    pub GoldHaul { d6, espi, guilds }
    pub ResearchHaul { d6, taverns, rival_taverns }
    pub Rebellion { espi, rival_espi, guilds, rival_guilds, adjacent, units, fort }
    pub Subversion { espi, rival_espi, guilds, rival_guilds, adjacent, fort }
    pub Impact { impact }
    pub Collusion { turns, standing, standing_with_targets }
}
