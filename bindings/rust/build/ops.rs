//! Writes a function of `Tensor` for each public function of the op table.

use crate::json::Json;

/// The keywords of Rust that are not also C's, which the table refuses.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "dyn", "final", "fn", "gen", "impl", "in",
    "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "trait", "try", "type", "unsafe", "unsized", "use", "virtual", "where", "yield",
];

/// Their results hold whatever was in memory.
const UNINITIALIZED: &[&str] = &["empty", "empty_like"];

fn identifier(name: &str) -> String {
    match name {
        "self" => "input".to_owned(),
        "clone" => "duplicate".to_owned(),
        _ if KEYWORDS.contains(&name) => format!("r#{name}"),
        _ => name.to_owned(),
    }
}

/// `hst_max_dim_options` gives `MaxDimOptions`.
fn options_name(op: &Json) -> String {
    let words = op["options"]["type"].text().split('_').skip(1);
    words
        .filter(|word| !word.is_empty())
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect()
}

/// The Rust spelling of a C type.
fn foreign_type(c_type: &str) -> String {
    let Some(pointee) = c_type.strip_suffix('*').map(str::trim_end) else {
        let name = match c_type {
            "int64_t" => "i64",
            "double" => "f64",
            "char" => "c_char",
            other => other,
        };
        return name.to_owned();
    };
    match pointee
        .strip_suffix("const")
        .or(pointee.strip_prefix("const "))
    {
        Some(constant) => format!("*const {}", foreign_type(constant)),
        None => format!("*mut {}", foreign_type(pointee)),
    }
}

/// The type that a caller gives for an argument, less any `Option`.
fn plain_type(argument: &Json) -> Result<&'static str, String> {
    Ok(
        match (argument["base"].text(), argument["list"].is_true()) {
            ("Tensor", false) => "&Tensor",
            ("Tensor", true) => "&[impl Borrow<Tensor>]",
            ("Scalar", false) => "impl Into<Scalar>",
            ("Scalar", true) => "&[impl Into<Scalar> + Copy]",
            ("int", false) => "i64",
            ("int", true) => "&[i64]",
            ("float", false) => "f64",
            ("float", true) => "&[f64]",
            ("bool", false) => "bool",
            ("str", false) => "&str",
            ("ScalarType", false) => "DType",
            ("Device", false) => "Device",
            ("Generator", false) => "&Generator",
            ("Stream", false) => "&Stream",
            _ => return Err(format!("this crate has no {}", argument["type"].text())),
        },
    )
}

/// An argument's type in the signature, and what `call!` takes for it.
fn parameter(argument: &Json, name: &str) -> Result<(String, String), String> {
    let plain = plain_type(argument)?;
    if argument["optional"].is_true() {
        // A bare None would leave a generic type unknown.
        let plain = plain.replace("impl Into<Scalar>", "Scalar");
        let passed = match plain.as_str() {
            "&str" => format!("{name}.map(call::text).transpose()?.as_ref()"),
            "Scalar" => format!("{name}.map(Scalar::to_raw).as_ref()"),
            "i64" | "f64" | "bool" => format!("{name}.as_ref()"),
            "&[i64]" | "&[f64]" => format!("{name} => count"),
            _ => name.to_owned(),
        };
        return Ok((format!("Option<{plain}>"), passed));
    }
    let passed = match (argument["base"].text(), argument["list"].is_true()) {
        ("Tensor", true) => format!("&handle::handles({name})[..], call::count({name})"),
        ("Scalar", true) => format!("&value::scalars({name})[..], call::count({name})"),
        (_, true) => format!("{name} => count"),
        ("Scalar", false) => format!("Scalar::to_raw({name}.into())"),
        ("str", false) => format!("&call::text({name})?"),
        _ => name.to_owned(),
    };
    Ok((plain.to_owned(), passed))
}

/// A doc comment that Markdown shows as it is.
fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    format!("#[doc = {escaped:?}]\n")
}

fn autocast_sentence(op: &Json, form: &Json) -> &'static str {
    match (form["form"].text(), op["autocast"].text()) {
        ("in_place", _) => "This form works in place.",
        ("out", _) => "This form resizes and writes its last tensors, of the results' exact types.",
        _ if !op["element"].is_null() => "Autocast treats each tensor as it does in that op.",
        (_, "low") => "Autocast runs it in 16 bits.",
        (_, "f32") => "Autocast runs it in f32.",
        (_, "promote") => "Autocast runs it in the widest type of its inputs.",
        (_, "refuse_f16") => "Autocast to f16 refuses it, and autocast to bf16 runs it in f32.",
        _ => "Autocast leaves it alone.",
    }
}

/// The result's type, and the body that makes it. Several results come back through pointers,
/// which stand before the options.
fn result_and_body(function: &Json, mut passed: Vec<String>, options: Option<&str>) -> [String; 2] {
    let parameters = function["parameters"].items().iter();
    let count = parameters
        .filter(|parameter| parameter["type"].text() == "hst_tensor **")
        .count();
    passed.extend((0..count).map(|index| format!("&mut results[{index}]")));
    passed.extend(options.map(str::to_owned));
    let call = format!("call!({}({}))", function["name"].text(), passed.join(", "));
    match function["returns"].text() {
        "hst_tensor *" => ["Tensor".to_owned(), call],
        "hst_list *" => ["Vec<Tensor>".to_owned(), format!("{call}?.tensors()")],
        _ if count == 0 => ["()".to_owned(), call],
        _ => [
            format!("({})", vec!["Tensor"; count].join(", ")),
            format!(
                "let mut results = [const {{ None }}; {count}];\n{call}?;\n\
                 Ok(results.map(|result| result.expect(\"the op succeeded\")).into())"
            ),
        ],
    }
}

fn write_function(op: &Json, form: &Json, key: &str) -> Result<String, String> {
    let mut signature = Vec::new();
    let mut passed = Vec::new();
    for argument in form["arguments"].items() {
        if !argument["options_field"].is_null() {
            continue;
        }
        let is_receiver = passed.is_empty()
            && plain_type(argument)? == "&Tensor"
            && !argument["optional"].is_true();
        if is_receiver {
            signature.push("&self".to_owned());
            passed.push("self".to_owned());
        } else {
            let name = identifier(argument["name"].text());
            let (rust_type, expression) = parameter(argument, &name)?;
            signature.push(format!("{name}: {rust_type}"));
            passed.push(expression);
        }
    }
    let options = (key == "function_with").then_some("options.checked()?");
    signature.extend(options.map(|_| format!("options: &{}", options_name(op))));
    let [result, body] = result_and_body(&form[key], passed, options);

    let (safety, keyword) = if UNINITIALIZED.contains(&form["name"].text()) {
        let rule = "///\n/// # Safety\n///\n/// Each element must be written before it is read.\n";
        (rule, "unsafe ")
    } else {
        ("", "")
    };
    Ok(format!(
        "{}///\n/// {}\n///\n/// ```text\n/// {}\n/// ```\n{safety}#[inline]\n\
         pub {keyword}fn {}({}) -> Result<{result}> {{\n{body}\n}}\n\n",
        prose(op["doc"].text()),
        autocast_sentence(op, form),
        form["signature"].text(),
        identifier(form[key]["name"].text().trim_start_matches("hst_")),
        signature.join(", "),
    ))
}

fn write_declaration(function: &Json) -> String {
    let parameters = function["parameters"].items().iter();
    let types: Vec<_> = parameters
        .map(|parameter| foreign_type(parameter["type"].text()))
        .collect();
    let returns = foreign_type(function["returns"].text());
    let name = function["name"].text();
    format!("fn {name}({}) -> {returns};\n", types.join(", "))
}

fn write_options(op: &Json) -> Result<String, String> {
    let (options, form) = (&op["options"], &op["forms"].items()[0]);
    let mut fields = String::new();
    for field in options["fields"].items() {
        let mut arguments = form["arguments"].items().iter();
        let Some(argument) = arguments.find(|a| a["options_field"].text() == field["name"].text())
        else {
            continue;
        };
        let mut raw = foreign_type(field["type"].text());
        if argument["list"].is_true() {
            raw = format!("Span<{}>", raw.trim_start_matches("*const "));
        }
        fields += &format!(
            "/// The default is `{}`.\npub {}: {} as {raw},\n",
            argument["default_text"].text(),
            identifier(argument["name"].text()),
            plain_type(argument)?,
        );
    }
    Ok(format!(
        "/// The options of [`Tensor::{}`].\npub struct {}({}, {}) {{\n{fields}}}\n\n",
        form["function_with"]["name"]
            .text()
            .trim_start_matches("hst_"),
        options_name(op),
        options["type"].text(),
        options["init"].text(),
    ))
}

pub fn write(table: &Json) -> Result<String, String> {
    let (mut declarations, mut options, mut functions) = <(String, String, String)>::default();
    for op in table["ops"].items() {
        if !op["public"].is_true() {
            continue;
        }
        let named = |cause| format!("{}: {cause}", op["name"].text());
        if !op["options"].is_null() {
            options += &write_options(op).map_err(named)?;
        }
        for form in op["forms"].items() {
            for key in ["function", "function_with"] {
                if !form[key].is_null() {
                    declarations += &write_declaration(&form[key]);
                    functions += &write_function(op, form, key).map_err(named)?;
                }
            }
        }
    }
    if functions.is_empty() {
        return Err("it has no public op".to_owned());
    }
    Ok(format!(
        "declare! {{\n{declarations}}}\n\noptions! {{\n{options}}}\n\n\
         /// The ops. See [`crate::ops`] for the rules that they share.\n\
         impl Tensor {{\n{functions}}}\n"
    ))
}
