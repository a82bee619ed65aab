//! The ticks of one agent that one page can look back on. Each is a frame, and frames count up from 0.

use super::point::Point;
use super::scene::Scene;
use crate::format::outline::Outline;
use crate::format::tick::Body;
use bracetree_runtime::Status;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// How much of a running agent's past is kept. While the page is paused it may grow to twice as much.
const KEPT_FRAMES: u64 = 10_000;
const KEPT_BYTES: usize = 8 << 20;
/// How many bytes of ticks become pictures for one reply.
const REPLY_BYTES: usize = 128 << 10;
const CHUNK_BYTES: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct History {
    chunks: VecDeque<Chunk>,
    /// As the last frame left it.
    scene: Scene,
    /// The last frame's, to tell whether the next one differs.
    pattern: u64,
    /// The number that the next frame has, unless ticks are lost.
    next_tick: Option<u64>,
    end: u64,
    bytes: usize,
    /// The page is paused, so no frame may be dropped from under it.
    pub held: bool,
}

/// Frames of one tree, with the scene before them, so that a look back replays no more than these.
struct Chunk {
    first: u64,
    tree: Arc<Outline>,
    /// The first frame since the agent changed to this tree.
    tree_since: u64,
    before: Scene,
    ticks: Vec<u8>,
    frames: Vec<Frame>,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// In the chunk's `ticks`.
    end: usize,
    pub status: Option<Status>,
    /// Whether other nodes are left running than in the frame before, or the tree ended in another way, or a node was
    /// halted.
    pub changed: bool,
    pub halts: bool,
    /// How many ticks were lost just before it.
    pub missed: u32,
}

/// Everything that the page shows of one frame.
pub(super) struct Picture<'a> {
    pub frame: u64,
    pub tick: Body<'a>,
    pub tree: &'a Outline,
    pub tree_since: u64,
    /// Whether the frame before that one is kept, and is a halt that reached something.
    pub edit_halted: bool,
    pub scene: Cow<'a, Scene>,
    pub facts: Frame,
    /// The frame before, if it is kept and is of this tree.
    pub before: Option<Body<'a>>,
}

impl Chunk {
    fn bytes_of(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.frames[before].end);
        &self.ticks[start..self.frames[index].end]
    }

    fn tick(&self, index: usize) -> Body<'_> {
        Body::of_checked(self.bytes_of(index))
    }

    /// A chunk is no smaller than its scene, so scenes at most double the memory.
    fn is_full(&self) -> bool {
        self.ticks.len() >= CHUNK_BYTES.max(self.before.bytes())
    }
}

impl History {
    pub fn push(&mut self, tree: &Arc<Outline>, tick: &[u8]) {
        if self.is_full() {
            return;
        }
        let last = self.chunks.back().filter(|last| Arc::ptr_eq(&last.tree, tree));
        let (same_tree, mut added) = (last.is_some(), tick.len() + size_of::<Frame>());
        if last.is_none_or(Chunk::is_full) {
            let tree_since = last.map_or(self.end, |last| last.tree_since);
            if !same_tree {
                self.scene = Scene::default();
                added += tree.bytes();
            }
            added += size_of::<Chunk>() + self.scene.bytes();
            self.chunks.push_back(Chunk {
                first: self.end,
                tree: Arc::clone(tree),
                tree_since,
                before: self.scene.clone(),
                ticks: Vec::new(),
                frames: Vec::new(),
                bytes: 0,
            });
        }
        let Some(chunk) = self.chunks.back_mut() else { return };
        let body = Body::of_checked(tick);
        let (pattern, halts) = self.scene.apply(self.end, body, tree);
        chunk.ticks.extend_from_slice(tick);
        let changed = !same_tree || pattern != self.pattern || halts;
        let expected = self.next_tick.replace(body.number.saturating_add(body.status.is_some().into()));
        let missed =
            expected.map_or(0, |next| body.number.saturating_sub(next)).try_into().unwrap_or(u32::MAX);
        chunk.frames.push(Frame { end: chunk.ticks.len(), status: body.status, changed, halts, missed });
        chunk.bytes += added;
        (self.pattern, self.end, self.bytes) = (pattern, self.end + 1, self.bytes + added);
    }

    /// Whether it takes no more ticks until the page goes on.
    pub fn is_full(&self) -> bool {
        self.held && (self.bytes > 2 * KEPT_BYTES || self.end - self.span().start > 2 * KEPT_FRAMES)
    }

    /// Drops the oldest frames, down to what is kept of a running agent.
    pub fn trim(&mut self) {
        while let Some(second) = self.chunks.get(1).filter(|_| !self.held)
            && (self.bytes > KEPT_BYTES || self.end - second.first >= KEPT_FRAMES)
        {
            self.bytes -= self.chunks.pop_front().map_or(0, |chunk| chunk.bytes);
        }
    }

    pub fn span(&self) -> Range<u64> {
        self.chunks.front().map_or(self.end, |chunk| chunk.first)..self.end
    }

    pub(super) fn frames(&self) -> impl DoubleEndedIterator<Item = (u64, Frame)> {
        self.chunks.iter().flat_map(|chunk| {
            chunk.frames.iter().enumerate().map(|(index, &frame)| (chunk.first + index as u64, frame))
        })
    }

    /// The tree that the agent changed to in this frame.
    pub(super) fn tree(&self, since: u64) -> Option<Arc<Outline>> {
        self.chunks.iter().find(|chunk| chunk.tree_since == since).map(|chunk| Arc::clone(&chunk.tree))
    }

    pub(super) fn frame_at(&self, point: Point) -> u64 {
        let Range { start, end } = self.span();
        let place = point.place((end - start) as usize, |place| self.tick(start + place as u64));
        start + place.unwrap_or(0) as u64
    }

    /// The first of the last `most` frames, or of fewer if they are large.
    pub(super) fn start_of_last(&self, most: usize) -> u64 {
        let mut bytes = 0;
        let fitting = self.span().rev().take(most).take_while(|&frame| {
            let (chunk, index) = self.find(frame);
            let fits = bytes < REPLY_BYTES;
            bytes += chunk.bytes_of(index).len();
            fits
        });
        fitting.last().unwrap_or(self.end)
    }

    /// The picture of a frame, or of the nearest one that is kept.
    pub(super) fn picture(&self, frame: u64) -> Option<Picture<'_>> {
        let frame = frame.max(self.span().start).min(self.end.checked_sub(1)?);
        let (chunk, last) = self.find(frame);
        let mut scene = Cow::Borrowed(&self.scene);
        if frame + 1 < self.end {
            scene = Cow::Borrowed(&chunk.before);
            for index in 0..=last {
                scene.to_mut().apply(chunk.first + index as u64, chunk.tick(index), &chunk.tree);
            }
        }
        Some(self.picture_with(frame, scene))
    }

    /// Shows `visit` the picture of each frame from `first` on.
    pub(super) fn replay(&self, first: u64, mut visit: impl FnMut(&Picture)) {
        let Some(picture) = (first < self.end).then(|| self.picture(first)).flatten() else { return };
        visit(&picture);
        let mut scene = picture.scene;
        for frame in picture.frame + 1..self.end {
            let (chunk, index) = self.find(frame);
            if index == 0 {
                scene = Cow::Borrowed(&chunk.before);
            }
            scene.to_mut().apply(frame, chunk.tick(index), &chunk.tree);
            visit(&self.picture_with(frame, Cow::Borrowed(&scene)));
        }
    }

    fn picture_with<'a>(&'a self, frame: u64, scene: Cow<'a, Scene>) -> Picture<'a> {
        let (chunk @ Chunk { tree, tree_since, .. }, index) = self.find(frame);
        let before = (frame > self.span().start.max(*tree_since)).then(|| self.tick(frame - 1));
        let (tick, facts) = (chunk.tick(index), chunk.frames[index]);
        let last_of_old = (*tree_since > self.span().start)
            .then(|| self.find(tree_since - 1))
            .map(|(old, index)| old.frames[index]);
        let edit_halted = last_of_old.is_some_and(|last| last.halts && last.status.is_none());
        Picture { frame, tick, tree, tree_since: *tree_since, edit_halted, scene, facts, before }
    }

    /// The chunk of a frame that is kept, and its place there.
    fn find(&self, frame: u64) -> (&Chunk, usize) {
        let chunk = &self.chunks[self.chunks.partition_point(|chunk| chunk.first <= frame) - 1];
        (chunk, (frame - chunk.first) as usize)
    }

    fn tick(&self, frame: u64) -> Body<'_> {
        let (chunk, index) = self.find(frame);
        chunk.tick(index)
    }
}
