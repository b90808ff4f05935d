//! One file for each family of patterns. A search may assume that those above it on the ladder
//! have found nothing.

pub(super) mod exclusion;
pub(super) mod grave;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod sets;
pub(super) mod singles;
pub(super) mod wings;
