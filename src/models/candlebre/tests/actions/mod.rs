//! Each action's requirements, cost, chance and effect, in success and in failure. A acts, mostly against B.

mod agents;
mod battlefield;
mod choices;
mod court;
pub mod errands;
pub mod letters;
mod realm;
mod treaties;
pub mod war;

use super::{case::*, fixture::*};

fn opinion_of_a(holder: PlayerId) -> impl Fn(&Table) -> f64 {
    move |game| game.standing.of(holder, A)
}

fn dismiss_staff(game: &mut Table) {
    game.realms[A].staff.clear();
}

/// A new action needs a test, and that test a line here.
const TESTS: &[fn()] = &[
    agents::operatives_are_trained_one_a_turn_in_their_own_buildings,
    agents::a_spy_joins_an_army,
    agents::a_spy_is_always_placed_and_a_failure_only_alerts_the_owner,
    agents::of_dismissed_spies_only_the_professional_comes_home,
    agents::a_sweep_reveals_a_spy_and_leaves_it_in_place,
    agents::a_squad_attacks_a_found_spy_one_after_another,
    agents::a_beaten_spy_is_turned_or_killed,
    battlefield::a_bribed_unit_changes_sides_or_sits_out_and_the_briber_is_always_known,
    battlefield::an_assassin_kills_a_unit_or_a_leader,
    battlefield::the_spies_of_two_armies_duel_until_one_side_has_none,
    battlefield::each_spy_in_an_army_acts_once_in_every_round,
    choices::one_who_chooses_decides_every_offer_and_one_who_goes_by_formula_none,
    choices::one_who_chooses_names_its_own_price_and_is_asked_again_about_less,
    court::a_celebration_honors_its_guests_and_slights_the_uninvited,
    court::a_reception_pleases_its_guest_unless_harm_comes_to_the_province,
    court::a_censure_turns_all_but_allies_against_its_target,
    court::maligning_counts_half_with_allies,
    court::an_embarrassment_moves_five_honor_to_a_third_faction,
    court::influence_offsets_an_embarrassment_on_the_victims_next_turn_only,
    court::slander_deafens_the_church_for_a_turn_or_two,
    errands::snooping_brings_home_one_secret,
    errands::an_inquisitor_snoops_without_a_professionals_bonus_and_never_steals,
    errands::stolen_gold_is_a_die_times_espionage_and_one_for_each_guild,
    errands::research_is_corrupted_more_easily_than_stolen,
    errands::a_bomb_razes_a_building_and_kills_one_unit_in_ten,
    errands::an_incident_sets_two_factions_against_each_other_or_against_its_author,
    errands::an_ally_that_agrees_to_collude_raises_the_chance_and_lowers_the_risk,
    errands::a_rebellion_brings_a_province_or_a_war,
    errands::the_owner_pays_half_the_yield_to_take_ten_off_an_uprising,
    errands::subversion_ignores_troops_and_turns_two_in_five,
    letters::a_province_is_worth_its_income_for_the_turns_left,
    letters::gold_by_instalments_starts_at_once,
    letters::a_garrison_is_worth_what_it_cost,
    letters::a_loan_needs_banks_and_is_repaid,
    letters::research_is_worth_its_points_less_a_turns_work,
    letters::a_withdrawal_is_worth_a_third_of_the_province_and_keeps_it_empty,
    letters::a_stand_down_zeroes_out_and_is_never_signed_again_after_an_attack,
    letters::an_attack_is_promised_unless_its_target_is_an_ally,
    letters::an_end_to_attacks_is_valued_by_the_targets_income,
    letters::titles_draw_a_tenth_of_a_provinces_income,
    letters::a_new_owner_protects_or_nullifies_titles,
    letters::a_prompt_reply_gains_a_hundredth_of_standing_and_a_late_one_loses_two,
    letters::meeting_the_price_binds_the_recipient_and_sweetening_rolls_again,
    letters::a_gift_moves_a_point_of_honor_for_fifty_gold,
    letters::a_gift_may_be_spurned_from_spite_or_for_being_smaller,
    letters::declining_a_gift_shames_only_an_honorable_giver,
    realm::civil_buildings_stand_once_and_do_their_work,
    realm::forts_rise_by_levels_up_to_the_limit,
    realm::a_tavern_shuns_a_temple_and_grows_into_a_guild,
    realm::a_temple_grows_into_a_cathedral_and_an_inquisitors_office,
    realm::a_counter_spy_cell_sweeps_its_province_and_those_next_door,
    realm::study_ends_in_a_level_when_its_points_are_in,
    realm::funding_buys_research_points,
    realm::gold_leaves_the_military_budget_freely_and_returns_by_the_clergy,
    realm::a_standing_order_splits_income_for_five_influence_a_turn_while_that_lasts,
    realm::the_clergy_needs_temples_in_four_provinces_of_five,
    realm::wizardry_is_bought_once,
    realm::mana_and_influence_buy_chance_up_to_a_cap,
    realm::an_intercession_bars_attacks_until_the_owners_next_turn,
    realm::a_spell_on_civilians_moves_honor_by_both_levels,
    realm::a_card_works_for_whoever_plays_it_or_is_given_it,
    treaties::a_herald_is_sent_once,
    treaties::peace_is_judged_by_the_letters_formula_and_paid_for_only_if_made,
    treaties::a_peace_runs_twenty_turns_and_can_be_renewed_near_its_end,
    treaties::an_alliance_needs_standing_and_costs_both_members,
    treaties::breaking_a_treaty_forfeits_what_both_earned_and_offends_everyone,
    treaties::an_ally_is_harder_to_redirect_the_further_it_must_march,
    treaties::trade_pacts_favour_the_smaller_partner,
    treaties::pooled_research_adds_a_tenth_of_the_partners,
    treaties::guilders_take_a_tenth_off_buildings_for_each_member,
    treaties::an_arrangement_ends_when_cancelled_or_with_the_alliance,
    treaties::vassalage_needs_an_old_alliance_and_thrice_the_allys_defence,
    treaties::a_vassals_troops_move_its_opinion_by_a_quarter_of_their_value,
    treaties::a_vassal_that_cools_or_outgrows_its_lord_goes_free,
    war::recruits_need_loyalty_room_and_the_right_buildings,
    war::a_captive_leader_still_fills_his_place,
    war::armies_march_through_their_own_and_allied_land,
    war::an_attack_means_war_and_moves_honor_by_the_odds,
    war::combat_honor_is_capped_and_absent_against_neutrals_or_nobody,
    war::a_round_of_battle_kills_by_attack_and_defence,
    war::scouts_give_every_unit_one_point_of_defence_however_many_they_are,
    war::a_routed_side_with_no_way_out_is_captured_whole,
    war::withdrawing_costs_two_honor_to_the_honorable_alone,
    war::looting_is_free_for_the_infamous_and_costs_two_honor_a_level,
    war::mercy_moves_honor_from_the_captives_faction,
    war::refused_mercy_sends_the_captives_home_and_moves_no_honor,
    war::an_army_takes_over_the_troops_of_a_rested_one_beside_it,
    war::a_ransom_moves_gold_and_no_honor,
    war::slaughter_costs_honor_and_never_earns_any,
];

/// These have their tests beside them, in `variants/`.
const OF_VARIANTS: &[ActionKind] = {
    use ActionKind::*;
    &[Murder, CallGuards, DemandTribute, PayTribute, ProposeLeague, JoinLeague]
};

#[test]
fn every_action_has_a_test() {
    TESTS.iter().for_each(|test| test());
    let examined = [&EXAMINED.take(), OF_VARIANTS].concat();
    let untested: Vec<_> = ActionKind::ALL.iter().filter(|kind| !examined.contains(kind)).collect();
    assert!(untested.is_empty(), "no test looks at {untested:?}");
}

#[test]
fn an_action_is_paid_for_and_a_refused_one_is_not() {
    let mut game = table().with_spies(3, 0);
    game.erect(at("A1"), Building::Tavern);
    game.erect(at("A2"), Building::Temple);
    for _twice in 0..2 {
        game.execute(A, Train { operative: Operative::Spy, province: at("A1") });
        game.execute(A, Train { operative: Operative::Inquisitor, province: at("A2") });
        game.execute(A, Invest(Power::Wizardry));
        let realm = &game.realms[A];
        assert_eq!([realm.spy_points, realm.influence, realm.mana], [9.0, 995.0, 600.0]);
        assert_eq!((game.gold.of(A, Budget::Military), game.profit(A)), (10_000.0 - 31.0, -31.0));
    }
}

#[test]
fn a_forbidden_action_is_refused_to_that_faction_alone() {
    let mut game = table_with(&["factions.a.forbid=steal_*"]).with_spies(3, 3);
    game.realms[B].staff[Operative::Spy] = 1;
    assert!(game.execute(A, errands::theft()).is_none());
    assert!(game.execute(B, Errand { victim: A, ..errands::theft() }).is_some());
}
