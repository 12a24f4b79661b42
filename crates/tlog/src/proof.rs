//! Inclusion and consistency proofs: RFC 9162, sections 2.1.3 and 2.1.4. Leaves count from 0.

use std::collections::HashMap;
use std::ops::Range;

use model::Result;

use crate::merkle::{Frontier, Hash, node_hash};

const REMEMBERED_ROOTS: usize = 4096;

/// Makes roots and proofs from the roots of complete subtrees.
pub struct Prover<Stored> {
    /// Given a subtree's height and the number of leaves up to its end.
    stored: Stored,
    /// Neighbouring leaves share most of their proofs.
    roots: HashMap<Range<i64>, Hash>,
}

fn middle(Range { start, end }: &Range<i64>) -> i64 {
    start + (1 << (end - start - 1).ilog2())
}

impl<Stored: FnMut(u32, i64) -> Result<Hash>> Prover<Stored> {
    pub fn new(stored: Stored) -> Self {
        Self { stored, roots: HashMap::new() }
    }

    pub fn root(&mut self, leaves: Range<i64>) -> Result<Hash> {
        let (count, Range { start, end }) = (leaves.end - leaves.start, leaves.clone());
        let root = match self.roots.get(&leaves) {
            Some(root) => return Ok(*root),
            None if count == 0 => Frontier::default().root(),
            None if count.count_ones() == 1 => (self.stored)(count.ilog2(), end)?,
            None => {
                node_hash(&self.root(start..middle(&leaves))?, &self.root(middle(&leaves)..end)?)
            }
        };
        if self.roots.len() >= REMEMBERED_ROOTS {
            self.roots.clear();
        }
        self.roots.insert(leaves, root);
        Ok(root)
    }

    /// Walks towards the leaf until `is_there`. Returns where that is, and the siblings on the way, lowest first.
    fn descend(
        &mut self,
        index: i64,
        size: i64,
        is_there: impl Fn(&Range<i64>) -> bool,
    ) -> Result<(Range<i64>, Vec<Hash>)> {
        let (mut leaves, mut proof) = (0..size, Vec::new());
        while !is_there(&leaves) {
            let (left, right) = (leaves.start..middle(&leaves), middle(&leaves)..leaves.end);
            let (own, sibling) = if left.contains(&index) { (left, right) } else { (right, left) };
            proof.push(self.root(sibling)?);
            leaves = own;
        }
        proof.reverse();
        Ok((leaves, proof))
    }

    pub fn inclusion(&mut self, index: i64, size: i64) -> Result<Vec<Hash>> {
        Ok(self.descend(index, size, |leaves| leaves.end - leaves.start <= 1)?.1)
    }

    /// `earlier` is from 1 to `size`.
    pub fn consistency(&mut self, earlier: i64, size: i64) -> Result<Vec<Hash>> {
        let (leaves, mut proof) =
            self.descend(earlier - 1, size, |leaves| leaves.end == earlier)?;
        if leaves.start > 0 {
            proof.insert(0, self.root(leaves)?);
        }
        Ok(proof)
    }
}

/// From a node up to the root: the root of the leaves up to that node's end, and the root of all.
fn ascend(start: Hash, mut place: i64, mut last: i64, proof: &[Hash]) -> Option<(Hash, Hash)> {
    let (mut earlier, mut whole) = (start, start);
    for hash in proof {
        if last == 0 {
            return None;
        }
        if place % 2 == 1 || place == last {
            (earlier, whole) = (node_hash(hash, &earlier), node_hash(hash, &whole));
            while place % 2 == 0 && place > 0 {
                (place, last) = (place / 2, last / 2);
            }
        } else {
            whole = node_hash(&whole, hash);
        }
        (place, last) = (place / 2, last / 2);
    }
    (last == 0).then_some((earlier, whole))
}

pub fn proves_inclusion(
    proof: &[Hash],
    (index, leaf): (i64, Hash),
    (size, root): (i64, Hash),
) -> bool {
    (0..size).contains(&index)
        && ascend(leaf, index, size - 1, proof).is_some_and(|(_, whole)| whole == root)
}

pub fn proves_consistency(
    proof: &[Hash],
    (earlier, earlier_root): (i64, Hash),
    (size, root): (i64, Hash),
) -> bool {
    if !(1..size).contains(&earlier) {
        return (earlier, earlier_root) == (size, root) && proof.is_empty();
    }
    let start =
        if earlier.count_ones() == 1 { Some((&earlier_root, proof)) } else { proof.split_first() };
    let height = earlier.trailing_zeros();
    start.and_then(|(start, rest)| {
        ascend(*start, (earlier - 1) >> height, (size - 1) >> height, rest)
    }) == Some((earlier_root, root))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::merkle::leaf_hash;

    fn prover(leaves: &[Hash]) -> Prover<impl FnMut(u32, i64) -> Result<Hash> + use<>> {
        let mut tree = Frontier::default();
        let stored: Vec<_> = leaves.iter().map(|leaf| tree.append(*leaf)).collect();
        Prover::new(move |height, end| Ok(stored[end as usize - 1].as_chunks().0[height as usize]))
    }

    /// Over the leaves of transparency-dev/merkle's test vectors.
    #[test]
    fn proofs_match_the_published_tree() {
        let leaves = " 00 10 2021 3031 40414243 5051525354555657 606162636465666768696a6b6c6d6e6f";
        let leaves: Vec<_> =
            leaves.split(' ').map(|leaf| leaf_hash(&hex::decode(leaf).unwrap())).collect();
        let upper = "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7";
        for (proof, lowest) in [
            (
                prover(&leaves).inclusion(5, 8),
                "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b",
            ),
            (
                prover(&leaves).consistency(6, 8),
                "0ebc5d3437fbe2db158b9f126a1d118e308181031d0a949f8dededebc558ef6a",
            ),
        ] {
            assert_eq!(hex::encode(proof.unwrap().as_flattened()), format!("{lowest}{upper}"));
        }
    }

    #[test]
    fn every_small_proof_holds_and_no_altered_one() {
        let leaves: Vec<_> = (0..33).map(|entry| leaf_hash(&[entry])).collect();
        let mut prover = prover(&leaves);
        let check = |proof: Vec<Hash>, proves: &dyn Fn(&[Hash]) -> bool| {
            assert!(proves(&proof) && !proves(&[&proof[..], &leaves[..1]].concat()));
            for place in 0..proof.len() {
                let mut flipped = proof.clone();
                flipped[place][0] ^= 1;
                assert!(!proves(&flipped) && !proves(&proof[..place]));
            }
        };
        for size in 1..=33 {
            let tree = (size, prover.root(0..size).unwrap());
            for (index, leaf) in (0..size).zip(leaves.clone()) {
                check(prover.inclusion(index, size).unwrap(), &|proof| {
                    proves_inclusion(proof, (index, leaf), tree)
                });
                let earlier = (index + 1, prover.root(0..index + 1).unwrap());
                check(prover.consistency(index + 1, size).unwrap(), &|proof| {
                    proves_consistency(proof, earlier, tree)
                });
            }
        }
    }
}
