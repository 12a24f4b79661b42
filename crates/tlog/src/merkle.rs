//! The Merkle tree of RFC 6962, section 2.1, grown one leaf at a time.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

pub fn leaf_hash(entry: &[u8]) -> Hash {
    Sha256::new().chain_update([0]).chain_update(entry).finalize().into()
}

pub fn node_hash(left: &Hash, right: &Hash) -> Hash {
    Sha256::new().chain_update([1]).chain_update(left).chain_update(right).finalize().into()
}

/// The roots of the complete subtrees, largest first: all that appending and the root need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frontier {
    size: i64,
    roots: Vec<Hash>,
}

impl Frontier {
    pub fn from_stored(size: i64, bytes: &[u8]) -> Option<Self> {
        let (roots, rest) = bytes.as_chunks();
        (size >= 0 && rest.is_empty() && roots.len() == size.count_ones() as usize)
            .then(|| Self { size, roots: roots.to_vec() })
    }

    pub fn stored(&self) -> &[u8] {
        self.roots.as_flattened()
    }

    pub fn size(&self) -> i64 {
        self.size
    }

    /// Returns the leaf hash, then the root of each subtree that the leaf completes. Every proof
    /// can be put together from those.
    pub fn append(&mut self, leaf: Hash) -> Vec<u8> {
        let mut completed = leaf.to_vec();
        let mut root = leaf;
        let kept = self.roots.len() - self.size.trailing_ones() as usize;
        for left in self.roots.drain(kept..).rev() {
            root = node_hash(&left, &root);
            completed.extend(root);
        }
        self.roots.push(root);
        self.size += 1;
        completed
    }

    pub fn root(&self) -> Hash {
        let roots = self.roots.iter().rev().copied();
        roots
            .reduce(|right, left| node_hash(&left, &right))
            .unwrap_or_else(|| Sha256::digest([]).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The test vectors of transparency-dev/merkle: each leaf, and the root once it is added.
    #[test]
    fn roots_match_the_published_vectors() {
        let mut tree = Frontier::default();
        let empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
        assert_eq!(hex::encode(tree.root()), empty);
        for (leaf, root) in [
            ("", "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d"),
            ("00", "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125"),
            ("10", "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77"),
            ("2021", "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7"),
            ("3031", "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4"),
            ("40414243", "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef"),
            (
                "5051525354555657",
                "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
            ),
            (
                "606162636465666768696a6b6c6d6e6f",
                "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
            ),
        ] {
            tree.append(leaf_hash(&hex::decode(leaf).unwrap()));
            assert_eq!(hex::encode(tree.root()), root, "after leaf {leaf}");
        }
    }

    fn root_by_definition(leaves: &[Hash]) -> Hash {
        if let [leaf] = leaves {
            return *leaf;
        }
        let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
        node_hash(&root_by_definition(left), &root_by_definition(right))
    }

    #[test]
    fn every_small_tree_agrees_with_the_recursive_definition() {
        let (mut tree, mut leaves) = (Frontier::default(), Vec::new());
        for entry in 0..130 {
            leaves.push(leaf_hash(&[entry]));
            tree = Frontier::from_stored(tree.size(), tree.stored()).unwrap();
            tree.append(leaf_hash(&[entry]));
            assert_eq!(tree.root(), root_by_definition(&leaves), "size {}", leaves.len());
        }
    }
}
