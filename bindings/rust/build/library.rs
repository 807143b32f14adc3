//! Where the C library and its op table are.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

pub const LINKED_NAME: &str = "libhalfstep.so";

const ADVICE: &str = "Run `make` in a checkout of Halfstep and set HALFSTEP_DIR to the absolute \
    path of its build folder, or run `make install PREFIX=DIR` and set it to DIR.";

pub struct Library {
    pub folder: PathBuf,
    pub op_table: PathBuf,
    /// Only the crate's own tests read the headers.
    pub headers: PathBuf,
}

/// A prefix may have its libraries in a folder such as lib/x86_64-linux-gnu.
fn library_folder(root: &Path) -> Option<PathBuf> {
    let by_architecture = root.join(format!(
        "lib/{}-linux-gnu",
        env::var("CARGO_CFG_TARGET_ARCH").ok()?
    ));
    iter::once(root.to_owned())
        .chain([root.join("lib"), root.join("lib64"), by_architecture])
        .find(|folder| folder.join(LINKED_NAME).is_file())
}

/// `root` is a build folder or an installed prefix.
fn in_folder(root: &Path) -> Result<Library, String> {
    let root = fs::canonicalize(root).map_err(|error| format!("which cannot be read: {error}"))?;
    let folder =
        library_folder(&root).ok_or(format!("which has no {LINKED_NAME}, nor has its lib"))?;
    let op_table = [root.join("ops.json"), root.join("share/halfstep/ops.json")]
        .into_iter()
        .find(|path| path.is_file())
        .ok_or("which has neither ops.json nor share/halfstep/ops.json")?;
    Ok(Library {
        folder,
        op_table,
        headers: root.join("include"),
    })
}

fn pkg_config_path(variable: &str) -> Option<PathBuf> {
    let output = Command::new(env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into()))
        .args([&format!("--variable={variable}"), "halfstep"])
        .output()
        .ok()?;
    let path = String::from_utf8(output.stdout).ok()?;
    let path = path.trim_end_matches('\n');
    fs::canonicalize(path)
        .or_else(|_| fs::canonicalize(path.replace("\\ ", " ")))
        .ok()
}

fn by_pkg_config() -> Result<Library, String> {
    let folder = pkg_config_path("libdir").ok_or("pkg-config does not know it")?;
    if !folder.join(LINKED_NAME).is_file() {
        let folder = folder.display();
        return Err(format!("pkg-config's {folder} has no {LINKED_NAME}"));
    }
    Ok(Library {
        folder,
        op_table: pkg_config_path("op_table").ok_or("pkg-config's op_table names no file")?,
        headers: pkg_config_path("includedir").unwrap_or_default(),
    })
}

/// Tries HALFSTEP_DIR, else the build folder of the checkout that holds the crate, else pkg-config.
pub fn find() -> Result<Library, String> {
    for variable in ["HALFSTEP_DIR", "PKG_CONFIG", "PKG_CONFIG_PATH"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    if let Some(root) = env::var_os("HALFSTEP_DIR").filter(|root| !root.is_empty()) {
        return in_folder(Path::new(&root))
            .map_err(|lack| format!("HALFSTEP_DIR is {root:?}, {lack}.\n{ADVICE}"));
    }
    in_folder(Path::new("../../build"))
        .or_else(|_| by_pkg_config())
        .map_err(|lack| {
            format!("Halfstep was not found: HALFSTEP_DIR is not set, and {lack}.\n{ADVICE}")
        })
}
