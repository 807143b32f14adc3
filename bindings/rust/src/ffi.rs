//! The C types, and the macros that declare what the headers have. Each use of a macro also makes a
//! test, in which the C compiler holds the declarations to the headers.

#![allow(non_camel_case_types)]

pub use std::ffi::{c_char, c_void};

/// Declares C functions, by the types of their parameters.
macro_rules! declare {
    ($(fn $name:ident($($parameter:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(fn $name($(_: $parameter),*) $(-> $result)?;)*
        }

        #[cfg(test)]
        const FUNCTIONS: &[$crate::headers::Declared] = &[$((
            stringify!($name),
            std::any::type_name::<fn($($parameter),*) $(-> $result)?>,
        )),*];

        #[test]
        fn functions_match_the_headers() {
            $crate::headers::assert_holds(&$crate::headers::functions(FUNCTIONS));
        }
    };
}

/// Describes a C struct for a test. `[a.b]` is a field's path, where it is not just its name.
#[cfg(test)]
macro_rules! layout {
    ($name:ident: $([$($path:ident).+]),*) => {
        $crate::headers::layout::<$name>(&[$($crate::headers::field(
            stringify!($($path).+),
            std::mem::offset_of!($name, $($path).+),
            |value: &$name| $crate::headers::pointee_name(&raw const value.$($path).+),
        )),*])
    };
}

/// Declares a C enum, with a way back from its codes.
macro_rules! enumeration {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$doc:meta])* $variant:ident = $code:literal as $constant:ident,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$doc])* $variant = $code,)*
        }

        impl $name {
            #[allow(dead_code, reason = "some are only ever passed to C")]
            pub(crate) fn from_code(code: i64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        #[test]
        fn constants_match_the_headers() {
            let constants = [$((stringify!($constant), $code)),*];
            $crate::headers::assert_holds(&$crate::headers::constants(&constants));
        }
    };
}

macro_rules! opaque {
    ($($name:ident)*) => {
        $(
            #[repr(C)]
            pub struct $name([u8; 0]);
        )*
    };
}

opaque! {
    hst_checkpoint hst_checkpoint_file hst_ctx hst_generator hst_group hst_list hst_module hst_optim
    hst_policy hst_safetensors hst_scaler hst_stream hst_tensor hst_tokenizer
}

// A C enum is unsigned unless it has a negative member.
pub type hst_status = u32;
pub type hst_memory_counter = u32;
pub type hst_dtype = i32;
pub type hst_level = i32;
pub type hst_device = i32;
pub type hst_scope = u64;
pub type hst_destructor = unsafe extern "C" fn(*mut c_void);

/// Both HST_DTYPE_NONE and HST_DEVICE_NONE.
pub const NONE: i32 = -1;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct hst_scalar {
    pub kind: i64,
    pub integer: i64,
    pub real: f64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub union Payload {
    pub integer: i64,
    pub real: f64,
    pub text: *const c_char,
    pub integers: *const i64,
    pub reals: *const f64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct hst_value {
    pub kind: i64,
    pub count: i64,
    pub r#as: Payload,
}

/// Two fields of an options struct: a list's address, and its count.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Span<T> {
    pub items: *const T,
    pub count: i64,
}

#[test]
#[allow(
    unused_unsafe,
    reason = "older compilers need it for the address of a union's field"
)]
fn types_match_the_headers() {
    use crate::headers::{assert_holds, constants};

    let value = unsafe {
        layout!(hst_value: [kind], [count], [r#as.integer], [r#as.real], [r#as.text],
            [r#as.integers], [r#as.reals])
    };
    let nones = ["HST_DTYPE_NONE", "HST_DEVICE_NONE"].map(|name| (name, NONE.into()));
    assert_holds(&(value + &layout!(hst_scalar: [kind], [integer], [real]) + &constants(&nones)));
}
