//! State that knows whether it was changed, so that a decision cannot forget to store it.

use std::ops::{Deref, DerefMut};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Changed {
    No,
    /// It is stored only if the request commits anyway: the next request can work it out again.
    BySettling,
    /// It must be stored.
    ByCommand,
}

/// Reading it goes through `Deref`. Any mutable borrow counts as a change.
///
/// ```
/// use madang_core::tracked::{Changed, Tracked};
///
/// let mut words = Tracked::new(vec!["사과"]);
/// assert_eq!((words.len(), words.changed()), (1, Changed::No));
/// words.push("과자");
/// assert_eq!(words.changed(), Changed::ByCommand);
/// ```
#[derive(Debug, Clone)]
pub struct Tracked<T> {
    value: T,
    changed: Changed,
}

impl<T> Tracked<T> {
    /// As it is stored.
    pub fn new(value: T) -> Self {
        Self { value, changed: Changed::No }
    }

    /// Made by the command, and not stored yet.
    pub fn created(value: T) -> Self {
        Self { value, changed: Changed::ByCommand }
    }

    pub fn changed(&self) -> Changed {
        self.changed
    }

    /// Has it written as it is, which checks and raises its version.
    pub fn mark_changed(&mut self) {
        self.changed = Changed::ByCommand;
    }

    /// A game calls this when it has settled: the changes so far were not the command's.
    pub fn end_settling(&mut self) {
        if self.changed == Changed::ByCommand {
            self.changed = Changed::BySettling;
        }
    }

    /// For a change that follows from the stored value and the time alone, and so never needs storing.
    pub fn untracked(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.mark_changed();
        &mut self.value
    }
}
