//! Finds the library, links it, and writes the op functions from its op table.

mod json;
mod library;
mod ops;

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use library::{LINKED_NAME, Library};

const SONAME: &str = "libhalfstep.so.0";

/// Cargo gives the loader only those folders that are inside its target folder. With links there,
/// `cargo run` and `cargo test` work in a dependent crate too, wherever the library is.
fn link(library: &Library, out: &Path) -> Result<(), String> {
    for name in [LINKED_NAME, SONAME] {
        let link = out.join(name);
        fs::remove_file(&link).ok();
        symlink(library.folder.join(name), &link)
            .map_err(|error| format!("cannot make {}: {error}", link.display()))?;
    }
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-lib=dylib=halfstep");
    println!("cargo::metadata=libdir={}", library.folder.display());
    println!(
        "cargo::rustc-env=HALFSTEP_INCLUDE={}",
        library.headers.display()
    );
    Ok(())
}

fn write_ops(table: &Path, out: &Path) -> Result<(), String> {
    println!("cargo::rerun-if-changed={}", table.display());
    let source = fs::read_to_string(table)
        .map_err(|error| error.to_string())
        .and_then(|text| json::parse(&text))
        .and_then(|table| ops::write(&table))
        .map_err(|cause| format!("cannot use the op table {}: {cause}", table.display()))?;
    let path = out.join("ops.rs");
    fs::write(&path, source).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn build() -> Result<(), String> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let library = library::find()?;
    link(&library, &out)?;
    write_ops(&library.op_table, &out)
}

fn main() {
    if let Err(message) = build() {
        eprintln!("{message}");
        process::exit(1);
    }
}
