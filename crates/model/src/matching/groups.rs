//! Joins pairs into groups, since a person should get one case for each set of look-alikes.

use std::collections::BTreeMap;

use super::pairs::Pair;
use super::sets::Sets;
use crate::grounds::{Grounds, Score};
use crate::limits;

/// The score and grounds are those of its likeliest pair.
#[derive(Clone, Debug)]
pub struct Group {
    pub members: Vec<usize>,
    pub score: Score,
    pub grounds: Grounds,
}

/// `pairs` come likeliest first, and so do the groups. None outgrows what a person can compare.
pub fn groups(pairs: &[Pair], record_count: usize, least_score: Score) -> Vec<Group> {
    let pairs = &pairs[..pairs.partition_point(|pair| pair.score >= least_score)];
    let mut sets = Sets::new(record_count);
    for pair in pairs {
        if sets.size(pair.first) + sets.size(pair.second) <= limits::RECORDS_PER_CASE {
            sets.join(pair.first, pair.second);
        }
    }
    let mut groups = BTreeMap::new();
    for &Pair { first, second, score, grounds } in pairs {
        // A record that found every group full gets a case with its partner all the same.
        let left_out = [first, second].into_iter().find(|&member| sets.size(member) == 1);
        let root = match left_out {
            Some(member) if !groups.contains_key(&member) => member,
            None if sets.root(first) == sets.root(second) => sets.root(first),
            _ => continue,
        };
        groups
            .entry(root)
            .or_insert(Group { members: Vec::new(), score, grounds })
            .members
            .extend([first, second]);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    for group in &mut groups {
        group.members.sort_unstable();
        group.members.dedup();
    }
    groups.sort_by_key(|group| -group.score);
    groups
}
