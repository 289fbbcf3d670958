//! A value that is made again only when what it is made from changes.

pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(old, _)| *old != key);
        let (_, value) = self.0.get_or_insert_with(|| {
            let value = make(&key);
            (key, value)
        });
        value
    }
}
