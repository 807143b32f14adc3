//! Failures.

use std::fmt;

enumeration! {
    /// The kind of an [`Error`]. Its discriminant is the library's code, which never changes.
    pub enum Status {
        /// An argument is out of range, or is text that holds a NUL.
        Argument = 1 as HST_ERR_ARGUMENT,
        /// Sizes do not fit.
        Shape = 2 as HST_ERR_SHAPE,
        /// An element type or a kind of value does not fit.
        Type = 3 as HST_ERR_TYPE,
        /// An index is out of range.
        Index = 4 as HST_ERR_INDEX,
        /// A handle is null or dead.
        Handle = 5 as HST_ERR_HANDLE,
        /// A call came out of order.
        State = 6 as HST_ERR_STATE,
        /// No gradient is possible.
        Gradient = 7 as HST_ERR_GRADIENT,
        /// The library lacks it, or gave a code that is newer than this crate.
        Unsupported = 8 as HST_ERR_UNSUPPORTED,
        /// Memory has run out, or reached its limit.
        NoMemory = 9 as HST_ERR_NO_MEMORY,
        /// A file or a name is missing.
        NotFound = 10 as HST_ERR_NOT_FOUND,
        /// Data is damaged, or in another format.
        Corrupt = 11 as HST_ERR_CORRUPT,
        /// The disk is full.
        NoSpace = 12 as HST_ERR_NO_SPACE,
        /// The system refused a read or a write.
        Io = 13 as HST_ERR_IO,
        /// A closure failed.
        Callback = 14 as HST_ERR_CALLBACK,
        /// A device failed.
        Device = 15 as HST_ERR_DEVICE,
        /// It is there already.
        Exists = 16 as HST_ERR_EXISTS,
    }
}

/// Why a call failed. It left its arguments unchanged, and later calls work as before.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Error {
    status: Status,
    message: String,
}

/// What a call that can fail returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error for a closure to return.
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { status, message }
    }

    /// Its kind.
    pub fn status(&self) -> Status {
        self.status
    }

    /// It names the op, the argument, and the shapes and types that were given.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
