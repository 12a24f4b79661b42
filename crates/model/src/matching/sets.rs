//! Disjoint sets, for joining what belongs together.

/// Disjoint sets of numbers.
pub struct Sets {
    pub parents: Vec<u32>,
    pub sizes: Vec<u32>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect(), sizes: vec![1; count] }
    }

    pub fn root(&self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn size(&self, member: usize) -> usize {
        self.sizes[self.root(member)] as usize
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        let (small, large) =
            if self.sizes[first] < self.sizes[second] { (first, second) } else { (second, first) };
        if small != large {
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
        }
    }
}
