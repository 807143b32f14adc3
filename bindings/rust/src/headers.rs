//! For tests: turns the crate's declarations into static assertions about the C headers.

use std::any::type_name;
use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

/// A function's name, and what gives the Rust name of its type.
pub type Declared = (&'static str, fn() -> &'static str);

pub struct Field {
    name: String,
    offset: usize,
    rust_type: &'static str,
}

/// Splits off the first parameter of a function type, or stops at the end of its parameters.
fn split_parameter(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth < 0 || (depth == 0 && character == ',')
    });
    text.split_at(end.expect("the parameters end"))
}

fn c_function_pointer(mut rest: &str) -> String {
    let mut parameters = Vec::new();
    while !rest.starts_with(')') {
        let parameter;
        (parameter, rest) = split_parameter(rest.trim_start_matches(", "));
        parameters.push(c_type(parameter));
    }
    if parameters.is_empty() {
        parameters.push("void".to_owned());
    }
    let result = rest.strip_prefix(") -> ").map_or("void".to_owned(), c_type);
    format!("__typeof__({result} (*)({}))", parameters.join(", "))
}

/// The C spelling of what `type_name` gives.
fn c_type(name: &str) -> String {
    let name = name.trim_start_matches("unsafe extern \"C\" ");
    if let Some(rest) = name.strip_prefix("fn(") {
        c_function_pointer(rest)
    } else if let Some(rest) = name.strip_prefix("core::option::Option<") {
        c_type(&rest[..rest.len() - 1])
    } else if let Some(pointee) = name.strip_prefix("*const ") {
        c_type(pointee) + " const *"
    } else if let Some(pointee) = name.strip_prefix("*mut ") {
        c_type(pointee) + " *"
    } else {
        let spelling = match name.rsplit("::").next().unwrap_or(name) {
            "i8" | "u8" => "char",
            "i32" => "int32_t",
            "u32" => "uint32_t",
            "i64" => "int64_t",
            "u64" => "uint64_t",
            "usize" => "size_t",
            "f64" => "double",
            "c_void" => "void",
            other => other,
        };
        spelling.to_owned()
    }
}

fn assertion(condition: String, subject: &str) -> String {
    format!("_Static_assert({condition}, \"{subject} differs in Rust\");\n")
}

fn has_type(expression: &str, rust_type: &str) -> String {
    format!(
        "_Generic({expression}, {}: 1, default: 0)",
        c_type(rust_type)
    )
}

pub fn functions(declared: &[Declared]) -> String {
    let check = |(name, rust_type): &Declared| assertion(has_type(name, rust_type()), name);
    declared.iter().map(check).collect()
}

pub fn constants(values: &[(&str, i64)]) -> String {
    let check = |(name, value): &(&str, i64)| assertion(format!("{name} == {value}"), name);
    values.iter().map(check).collect()
}

pub fn pointee_name<T>(_: *const T) -> &'static str {
    type_name::<T>()
}

/// `S` must be valid as zeros, as C structs are.
pub fn field<S>(path: &str, offset: usize, type_of: fn(&S) -> &'static str) -> Field {
    Field {
        name: path.replace("r#", "").replace(char::is_whitespace, ""),
        offset,
        rust_type: type_of(&unsafe { std::mem::zeroed() }),
    }
}

pub fn layout<S>(fields: &[Field]) -> String {
    let owner = c_type(type_name::<S>());
    let mut source = assertion(format!("sizeof({owner}) == {}", size_of::<S>()), &owner);
    let mut check = |name: &str, offset: usize, rust_type: &str| {
        let typed = has_type(&format!("(({owner} *)0)->{name}"), rust_type);
        let condition = format!("offsetof({owner}, {name}) == {offset} && {typed}");
        source += &assertion(condition, &format!("{owner}.{name}"));
    };
    for field in fields {
        // An option that is called "size" gives way to the struct's own, in C.
        let name = match field.name.as_str() {
            "own_size" => "size",
            "size" => "size_",
            name => name,
        };
        match field.rust_type.split_once("::Span<") {
            Some((_, item)) => {
                let items = format!("*const {}", item.trim_end_matches('>'));
                check(name, field.offset, &items);
                check(&format!("{}_count", field.name), field.offset + 8, "i64");
            }
            None => check(name, field.offset, field.rust_type),
        }
    }
    source
}

/// What the C compiler has against `assertions`, if anything.
fn objections(assertions: &str) -> Option<String> {
    let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()))
        .args(["-fsyntax-only", "-xc", "-", "-I", env!("HALFSTEP_INCLUDE")])
        // A build folder has only the generated headers.
        .args(["-I", concat!(env!("CARGO_MANIFEST_DIR"), "/../../include")])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("these tests need a C compiler");
    let mut input = compiler.stdin.take().expect("it is piped");
    let source = format!("#include <halfstep/halfstep.h>\n{assertions}");
    // Many objections would fill their pipe before the source is through its own.
    std::thread::spawn(move || input.write_all(source.as_bytes()));
    let output = compiler.wait_with_output().expect("it has started");
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

#[track_caller]
pub fn assert_holds(assertions: &str) {
    if let Some(objections) = objections(assertions) {
        panic!("{objections}");
    }
}

#[test]
fn a_declaration_that_drifts_is_caught() {
    #[allow(non_camel_case_types)]
    #[repr(C)]
    struct hst_scalar {
        integer: i64,
        kind: i64,
        real: i64,
        extra: i64,
    }
    let wrong = functions(&[("hst_dtype_size", type_name::<fn(i32) -> i32>)])
        + &constants(&[("HST_F16", 2)])
        + &layout!(hst_scalar: [kind], [real]);
    let found = objections(&wrong).expect("the compiler objects");
    for subject in "hst_dtype_size HST_F16 hst_scalar hst_scalar.kind hst_scalar.real".split(' ') {
        assert!(found.contains(&format!("{subject} differs")), "{found}");
    }
}
