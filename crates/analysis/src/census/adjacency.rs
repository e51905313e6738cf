//! A graph of millions of nodes in two arrays.

/// The neighbours of the nodes, which are numbered from 0.
pub struct Adjacency {
    /// Where each node's neighbours start, and then where the last's end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    /// Each of `links` leads from its first node to its second. They are read twice.
    pub fn new(nodes: usize, links: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let (mut starts, mut total) = (vec![0; nodes + 1], 0);
        links.clone().for_each(|[from, _]| starts[from as usize] += 1);
        for count in &mut starts {
            total += *count;
            *count = total;
        }
        let mut neighbours = vec![0; total as usize];
        links.for_each(|[from, to]| {
            starts[from as usize] -= 1;
            neighbours[starts[from as usize] as usize] = to;
        });
        Self { starts, neighbours }
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a node leads, in no order. One past the last leads nowhere.
    #[inline]
    pub fn of(&self, node: u32) -> &[u32] {
        match self.starts.get(node as usize..node as usize + 2) {
            Some(&[start, end]) => &self.neighbours[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The same graph with each link once.
    pub fn without_repeats(mut self) -> Self {
        let (mut seen_from, mut kept) = (vec![u32::MAX; self.nodes()], 0);
        for node in 0..self.nodes() {
            let start = std::mem::replace(&mut self.starts[node], kept);
            for position in start..self.starts[node + 1] {
                let other = self.neighbours[position as usize];
                self.neighbours[kept as usize] = other;
                kept += u32::from(std::mem::replace(&mut seen_from[other as usize], node as u32) != node as u32);
            }
        }
        self.starts.last_mut().into_iter().for_each(|end| *end = kept);
        self
    }
}
