//! The order of a page's rows. Sorting by name is too slow to do in every frame.

use crate::render::Memo;

/// `K` is all that a row's place depends on.
#[derive(Default)]
pub struct Order<K>(Memo<Vec<K>, Vec<usize>>);

impl<K: PartialEq> Order<K> {
    /// The indices of `rows`, sorted by `rank`. That is done again only when their keys change.
    pub fn of<T, R: Ord>(&mut self, rows: &[T], key: impl Fn(&T) -> K, rank: impl Fn(&T) -> R) -> &[usize] {
        self.0.get(rows.iter().map(key).collect(), |_| {
            let mut order: Vec<_> = (0..rows.len()).collect();
            order.sort_by_cached_key(|&index| rank(&rows[index]));
            order
        })
    }
}
