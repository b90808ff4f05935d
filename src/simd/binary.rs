//! Shorthand for the back ends that use intrinsics.
#![allow(unused_macros, unused_imports, reason = "some processors have no such back end")]

/// Defines a method or an operator that is one intrinsic on both operands.
macro_rules! binary {
    ($method:ident = $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has the features; see the back end's own comment.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    };
    ($trait:ident::$method:ident = $intrinsic:ident) => {
        impl $trait for Vector {
            type Output = Self;
            binary!($method = $intrinsic);
        }
    };
}
pub(super) use binary;
