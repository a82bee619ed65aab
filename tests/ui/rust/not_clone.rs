//! A value that a tree copies must be `Clone`. One that it only reads need not be.

use bracetree::behavior_tree;

pub struct Tool {
    uses: u8,
}

impl Tool {
    fn is_worn(&self) -> bool {
        self.uses > 9
    }

    fn scrap(self) -> u8 {
        self.uses
    }
}

behavior_tree! {
    pub trait Smith;
    use struct Tool { uses: u8, fn is_worn(&self) -> bool; fn scrap(self) -> u8; }
    fn spare() -> Option<Tool>;
    fn best() -> &Tool;

    tree main(in tool: Tool, out kept: Tool) = Sequence {
        tool.uses > 0 && !tool.is_worn() && self.best().uses > 0
        kept = tool
        kept = self.best()
        tool.scrap() > 0
        if let Some(other) = self.spare() { other.is_worn() }
    }
}

fn main() {}
