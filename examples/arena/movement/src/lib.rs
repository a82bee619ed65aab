//! A node set for getting about on a grid. A game implements [`Walker`], and writes
//! `use trait movement::Movement;` to give its trees `travel` and `patrol`.

mod grid;

use bracetree::{Random, Status, behavior_tree};
pub use grid::{Cell, Ground};

behavior_tree! {
    /// The leaves, which every [`Walker`] has.
    pub trait Movement;
    include "movement.btc";
}

/// What the leaves need of a game.
pub trait Walker: Random {
    /// Where the agent stands.
    fn at(&self) -> Cell;
    /// What is on a cell. The map must be closed in by solid ground.
    fn ground(&self, cell: Cell) -> Ground;
    /// Moves the agent to a free neighbouring cell.
    fn move_to(&mut self, cell: Cell);
}

impl<T: Walker> Movement for T {
    fn position(&self) -> Cell {
        self.at()
    }

    fn pick_spot(&mut self, p: PickSpotPorts) -> bool {
        free_cell(self, *p.around, p.radius).map(|at| p.at.set(at)).is_some()
    }

    fn find_path(&mut self, p: FindPathPorts) -> bool {
        self.at().route(*p.to, |cell| self.ground(cell)).map(|route| p.route.set(route)).is_some()
    }

    fn step(&mut self, p: StepPorts) -> Status {
        *p.state += 1;
        if *p.state <= p.pace {
            return Status::Running;
        }
        let is_free = self.at().distance(*p.to) == 1 && self.ground(*p.to) == Ground::Free;
        is_free.then(|| self.move_to(*p.to)).is_some().into()
    }

    fn back_out(&mut self) -> bool {
        free_cell(self, self.at(), 1).map(|to| self.move_to(to)).is_some()
    }
}

/// Any of the free cells within a range.
fn free_cell(walker: &mut impl Walker, centre: Cell, range: i32) -> Option<Cell> {
    let free: Vec<_> = centre.around(range).filter(|&cell| walker.ground(cell) == Ground::Free).collect();
    Some(free[(walker.next_u32() as usize).checked_rem(free.len())?])
}
