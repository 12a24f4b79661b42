//! Joins pairs into groups, none with more look-alikes than a person can compare.

use super::pairs::Pair;
use super::sets::Sets;
use crate::limits;

pub struct Groups {
    sets: Sets,
    /// By root: how many of the group's records are in a pair.
    look_alikes: Vec<u32>,
}

impl Groups {
    /// `pairs` come likeliest first.
    pub fn of(pairs: &[Pair], record_count: usize) -> Self {
        let mut groups = Self { sets: Sets::new(record_count), look_alikes: vec![0; record_count] };
        pairs.iter().flat_map(|it| [it.first, it.second]).for_each(|it| groups.look_alikes[it] = 1);
        // One place stays free, for a record that would otherwise be left over.
        pairs.iter().for_each(|it| {
            _ = groups.join_up_to(it.first, it.second, limits::RECORDS_PER_CASE - 1)
        });
        for &Pair { first, second, .. } in pairs {
            if groups.sets.size(first).min(groups.sets.size(second)) == 1 {
                groups.join_up_to(first, second, usize::MAX);
            }
        }
        groups
    }

    pub fn root(&self, index: usize) -> usize {
        self.sets.root(index)
    }

    pub fn size(&self, index: usize) -> usize {
        self.sets.size(index)
    }

    /// Returns whether both are in one group now.
    pub fn join(&mut self, first: usize, second: usize) -> bool {
        self.join_up_to(first, second, limits::RECORDS_PER_CASE)
    }

    fn join_up_to(&mut self, first: usize, second: usize, most: usize) -> bool {
        let roots = [self.root(first), self.root(second)];
        let [one, other] = roots.map(|root| self.look_alikes[root]);
        let has_room = one.min(other) == 0 || (one + other) as usize <= most;
        if roots[0] != roots[1] && has_room {
            self.sets.join(first, second);
            self.look_alikes[self.sets.root(first)] = one + other;
        }
        roots[0] == roots[1] || has_room
    }
}
