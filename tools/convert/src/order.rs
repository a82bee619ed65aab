//! Ordering a graph without recursion, for subtree calls and for a node graph's links.

/// The nodes `0..count`, each after all that it leads to; or else the nodes of a cycle.
pub fn successors_first<I: Iterator<Item = usize>>(
    count: usize,
    successors: impl Fn(usize) -> I,
) -> Result<Vec<usize>, Vec<usize>> {
    let (mut started, mut ended) = (vec![false; count], vec![false; count]);
    let mut order = Vec::new();
    for first in 0..count {
        if std::mem::replace(&mut started[first], true) {
            continue;
        }
        let mut path = vec![(first, successors(first))];
        while let Some((node, rest)) = path.last_mut() {
            match rest.next() {
                None => {
                    ended[*node] = true;
                    order.push(*node);
                    path.pop();
                }
                Some(next) if ended[next] => {}
                Some(next) if started[next] => {
                    return Err(path
                        .iter()
                        .map(|(node, _)| *node)
                        .skip_while(|&node| node != next)
                        .collect());
                }
                Some(next) => {
                    started[next] = true;
                    path.push((next, successors(next)));
                }
            }
        }
    }
    Ok(order)
}
