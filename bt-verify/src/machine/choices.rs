//! Counting through every way that one stretch of a run can go.

/// The way taken at each choice so far, and how many there are.
#[derive(Default)]
pub struct Choices {
    taken: Vec<(u32, u32)>,
    next: usize,
}

impl Choices {
    /// Goes back to the first way at every choice.
    pub fn clear(&mut self) {
        self.taken.clear();
    }

    /// Makes the same choices again.
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    pub fn has_chosen(&self) -> bool {
        self.next > 0
    }

    /// A number below `ways`.
    pub fn pick(&mut self, ways: u32) -> u32 {
        if ways <= 1 {
            return 0;
        }
        if self.next == self.taken.len() {
            self.taken.push((0, ways));
        }
        self.next += 1;
        self.taken[self.next - 1].0
    }

    /// Moves on to the next combination. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        while let Some((taken, ways)) = self.taken.pop() {
            if taken + 1 < ways {
                self.taken.push((taken + 1, ways));
                return true;
            }
        }
        false
    }
}
