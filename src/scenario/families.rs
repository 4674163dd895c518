//! Who is in each family, such as the factions, under a scenario's settings.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    assignment::Assignment,
    catalogue::{Catalogue, Family},
    place::Place,
};
use crate::{
    error::{Error, Result},
    sort::Sort,
    wording::quoted,
};

const MAX_MEMBERS: usize = 64;
const MAX_NAME: usize = 100;

#[derive(Default)]
pub struct Families(FxHashMap<String, Members>);

#[derive(Default)]
struct Members {
    names: Vec<String>,
    /// Members of earlier lists, which a later layer replaced.
    former: Vec<String>,
    layer: usize,
}

impl Families {
    pub fn new(catalogue: &Catalogue, assignments: &[Arc<Assignment>]) -> Result<Self> {
        let mut families = Self::default();
        for family in &catalogue.families {
            for name in families.expand(&family.pattern) {
                let members = match &family.list {
                    Some(list) => {
                        listed(catalogue, list, assignments)?.without_owner(family, &name, catalogue)
                    }
                    None => named(catalogue, family, assignments)?,
                };
                families.0.insert(name, members);
            }
        }
        Ok(families)
    }

    /// `None` if `name` is not a family.
    pub fn members(&self, name: &str) -> Option<&[String]> {
        self.0.get(name).map(|members| &members.names[..])
    }

    /// The full name of each member that a formula would take for a subtraction.
    pub fn hyphenated(&self) -> Vec<String> {
        let all =
            self.0.iter().flat_map(|(family, members)| members.names.iter().map(move |name| (family, name)));
        all.filter(|(_, name)| name.contains('-')).map(|(family, name)| format!("{family}.{name}")).collect()
    }

    /// The names that `pattern` stands for, with each member in place of a family's `*`.
    pub fn expand(&self, pattern: &str) -> Vec<String> {
        let family = pattern.split_once(".*").filter(|(_, rest)| rest.is_empty() || rest.starts_with('.'));
        match family.and_then(|(family, rest)| Some((family, self.members(family)?, rest))) {
            Some((family, members, rest)) => {
                members.iter().flat_map(|member| self.expand(&format!("{family}.{member}{rest}"))).collect()
            }
            None => vec![pattern.to_owned()],
        }
    }

    /// The family and the name in it, if `name` passes through something that is not a member.
    pub fn stranger<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        name.match_indices('.').find_map(|(dot, _)| {
            let (family, member) = (&name[..dot], name[dot + 1..].split('.').next()?);
            (!self.members(family)?.iter().any(|known| known == member)).then_some((family, member))
        })
    }

    /// Whether `member` was dropped from `family` by a layer after `layer`.
    pub fn has_left(&self, family: &str, member: &str, layer: usize) -> bool {
        self.0
            .get(family)
            .is_some_and(|members| layer < members.layer && members.former.iter().any(|name| name == member))
    }
}

impl Members {
    /// A member is left out of a family that is nested in it, as a faction is out of its own list of rivals.
    fn without_owner(mut self, family: &Family, name: &str, catalogue: &Catalogue) -> Self {
        let outer = catalogue.families.iter().filter(|outer| outer.list == family.list);
        for (_, owner) in outer.filter_map(|outer| outer.member_in(name)) {
            self.names.retain(|member| member != owner);
        }
        self
    }
}

/// The members of a closed family: the items of the key `list`.
fn listed(catalogue: &Catalogue, list: &str, assignments: &[Arc<Assignment>]) -> Result<Members> {
    let key =
        catalogue.declared(list).ok_or_else(|| Error::Input(format!("no key `{list}` lists a family")))?;
    let mut members = Members { names: key.default.texts().to_vec(), ..Members::default() };
    for Assignment { raw, place, layer, .. } in assignments.iter().map(|a| &**a).filter(|a| a.name == list) {
        members.former.append(&mut members.names);
        members.layer = *layer;
        for name in key.declaration.accept(list, raw, place)?.texts() {
            if members.names.contains(name) {
                return Err(place.error(format!("`{list}` has {} twice", quoted(name))));
            }
            admit(&mut members.names, name, list, place)?;
        }
    }
    Ok(members)
}

/// The members of an open family: whoever has a key set.
fn named(catalogue: &Catalogue, family: &Family, assignments: &[Arc<Assignment>]) -> Result<Members> {
    let mut names = Vec::new();
    let mut built_in = 0;
    let presets = catalogue.presets.iter().map(|preset| &preset.assignment);
    for assignment in presets.chain(assignments.iter().map(|a| &**a)) {
        if let Some((family, member)) = family.member_in(&assignment.name)
            && member != "*"
            && !names.iter().any(|name| name == member)
        {
            admit(&mut names, member, family, &assignment.name_place)?;
            built_in += usize::from(assignment.layer == 0);
        }
    }
    names[built_in..].order();
    Ok(Members { names, ..Members::default() })
}

fn admit(names: &mut Vec<String>, name: &str, owner: &str, place: &Place) -> Result<()> {
    // Members' names become parts of keys, metrics and column headings.
    let is_allowed = |c: char| c.is_alphanumeric() || unicode_ident::is_xid_continue(c) || c == '-';
    let stray = name.chars().find(|&c| !is_allowed(c));
    if stray.is_some() || !name.starts_with(char::is_alphabetic) {
        let rule = "a name starts with a letter and has only letters, digits, `_` and `-`";
        let which = stray.map(|stray| format!(", which has {stray:?}")).unwrap_or_default();
        return Err(place.error(format!("`{owner}` cannot have {}{which}: {rule}", quoted(name))));
    }
    if name.chars().count() > MAX_NAME {
        return Err(place.error(format!("a name in `{owner}` may be at most {MAX_NAME} characters long")));
    }
    if names.len() == MAX_MEMBERS {
        return Err(place.error(format!("`{owner}` may have at most {MAX_MEMBERS} names")));
    }
    names.push(name.to_owned());
    Ok(())
}
