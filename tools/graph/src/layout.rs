//! A tidy layout: subtrees are pushed together until their outlines nearly touch, with each parent
//! centred over its children.
//!
//! "Along" is the direction in which siblings follow each other, and "down" goes from parent to child.

/// The room between two neighbours.
const GAP_ALONG: f64 = 16.0;
/// A parent moves this far to stand straight over a child, which spares their edge a small kink.
const SNAP: f64 = 20.0;
/// The room between two levels.
pub const GAP_DOWN: f64 = 40.0;

/// A box to place. Parents come before their children, and siblings in order.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub parent: Option<usize>,
    pub along: f64,
    pub down: f64,
}

/// Where a box's middle is along its level, and where that level starts and ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub middle: f64,
    pub top: f64,
    pub level_end: f64,
}

/// For each level of a subtree, its two ends, measured from the middle of its root.
type Outline = Vec<(f64, f64)>;

/// Places the items so that the least coordinate in each direction is 0.
pub fn tidy(items: &[Item]) -> Vec<Place> {
    let mut children = vec![Vec::new(); items.len()];
    let mut levels = vec![0; items.len()];
    let mut heights = Vec::<f64>::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(parent) = item.parent {
            children[parent].push(index);
            levels[index] = levels[parent] + 1;
        }
        heights.resize(heights.len().max(levels[index] + 1), 0.0);
        heights[levels[index]] = heights[levels[index]].max(item.down);
    }
    let (offsets, outline) = offsets_from_parents(items, &children);
    let start = outline.iter().map(|level| level.0).fold(0.0, f64::min);
    let mut places: Vec<Place> = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let parent = item.parent.map(|parent| places[parent]);
        let top = parent.map_or(0.0, |parent| parent.level_end + GAP_DOWN);
        let middle = parent.map_or(-start, |parent| parent.middle + offsets[index]);
        places.push(Place { middle, top, level_end: top + heights[levels[index]] });
    }
    places
}

/// Also gives the outline of the whole tree.
fn offsets_from_parents(items: &[Item], children: &[Vec<usize>]) -> (Vec<f64>, Outline) {
    let mut offsets = vec![0.0; items.len()];
    let mut outlines = vec![Outline::new(); items.len()];
    for (index, item) in items.iter().enumerate().rev() {
        let beneath: Vec<_> =
            children[index].iter().map(|&child| std::mem::take(&mut outlines[child])).collect();
        let mut merged = Outline::new();
        for ((&child, outline), offset) in children[index].iter().zip(&beneath).zip(spread(&beneath)) {
            offsets[child] = offset;
            append(&mut merged, outline, offset);
        }
        merged.insert(0, (-item.along / 2.0, item.along / 2.0));
        outlines[index] = merged;
    }
    (offsets, outlines.into_iter().next().unwrap_or_default())
}

/// The mean of packing from each end, which keeps a small subtree midway between two large ones.
fn spread(outlines: &[Outline]) -> Vec<f64> {
    let mirror = |outline: &Outline| outline.iter().map(|&(start, end)| (-end, -start)).collect();
    let mirrored: Vec<Outline> = outlines.iter().rev().map(mirror).collect();
    let (forward, backward) = (pack(outlines), pack(&mirrored));
    let mean = |(forward, backward): (&f64, &f64)| (forward - backward) / 2.0;
    let offsets: Vec<_> = forward.iter().zip(backward.iter().rev()).map(mean).collect();
    let straight = offsets.iter().find(|offset| offset.abs() <= SNAP && offsets.len() > 2).unwrap_or(&0.0);
    offsets.iter().map(|offset| offset - straight).collect()
}

/// Puts each outline as near to the first as it can go.
fn pack(outlines: &[Outline]) -> Vec<f64> {
    let mut packed = Outline::new();
    let place = |outline: &Outline| {
        let clearances = packed.iter().zip(outline).map(|(before, own)| before.1 + GAP_ALONG - own.0);
        let offset = clearances.fold(0.0, f64::max);
        append(&mut packed, outline, offset);
        offset
    };
    outlines.iter().map(place).collect()
}

fn append(merged: &mut Outline, outline: &Outline, offset: f64) {
    for (level, &(start, end)) in outline.iter().enumerate() {
        match merged.get_mut(level) {
            Some(known) => known.1 = end + offset,
            None => merged.push((start + offset, end + offset)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_tree(seed: u64) -> Vec<Item> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut path = Vec::new();
        let item = |index| {
            path.truncate(if rng.bool() { path.len() } else { rng.usize(1..=path.len().max(1)) });
            let parent = path.last().copied();
            path.push(index);
            Item { parent, along: rng.u32(20..300).into(), down: rng.u32(20..90).into() }
        };
        (0..80).map(item).collect()
    }

    #[test]
    fn boxes_keep_their_order_and_distance_under_centred_parents() {
        for seed in 0..200 {
            let items = random_tree(seed);
            let places = tidy(&items);
            let start = |index: usize| places[index].middle - items[index].along / 2.0;
            assert!((0..items.len()).map(start).fold(f64::MAX, f64::min).abs() < 1e-6, "seed {seed}");
            for (index, place) in places.iter().enumerate() {
                assert!(place.top + items[index].down <= place.level_end, "seed {seed}");
                for later in (index + 1..items.len()).filter(|&later| places[later].top == place.top) {
                    assert!(
                        start(index) + items[index].along + GAP_ALONG <= start(later) + 1e-6,
                        "seed {seed}"
                    );
                }
                let children: Vec<_> = (0..items.len()).filter(|&i| items[i].parent == Some(index)).collect();
                if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
                    let between = f64::midpoint(places[first].middle, places[last].middle);
                    assert!((between - place.middle).abs() < SNAP + 1e-6, "seed {seed}");
                }
            }
        }
    }
}
