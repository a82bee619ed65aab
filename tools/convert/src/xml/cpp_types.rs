//! The C++ types in node models, and their Rust twins.

use crate::draft::vec_of;
use bracetree_compiler::names::upper_camel_case;
use bracetree_syntax::lexer::is_name;
use bracetree_syntax::types::Type;

/// Each Rust type, the C++ type that is written for it, and others that are read as it.
const PRIMITIVES: [(&str, &[&str]); 15] = [
    ("bool", &["bool"]),
    ("i8", &["int8_t", "int8", "signed char"]),
    ("u8", &["uint8_t", "uint8", "unsigned char"]),
    ("i16", &["int16_t", "int16", "short"]),
    ("u16", &["uint16_t", "uint16", "unsigned short"]),
    ("i32", &["int", "int32_t", "int32"]),
    ("u32", &["unsigned int", "uint32_t", "uint32", "unsigned", "uint"]),
    ("i64", &["int64_t", "int64", "long", "long int", "long long"]),
    ("u64", &["uint64_t", "uint64", "unsigned long", "unsigned long long"]),
    ("isize", &["ptrdiff_t"]),
    ("usize", &["size_t"]),
    ("f32", &["float", "float32"]),
    ("f64", &["double", "float64", "long double"]),
    ("String", &["std::string", "string", "string_view", "basic_string", "__cxx11::basic_string"]),
    ("Duration", &["std::chrono::milliseconds", "chrono::milliseconds"]),
];

/// Whether a port of this type takes any value.
pub fn is_any(cpp: &str) -> bool {
    matches!(cpp.trim().trim_start_matches("BT::"), "" | "Any" | "AnyTypeAllowed" | "void")
}

pub fn to_rust(cpp: &str) -> Option<Type> {
    const LONGEST: usize = 1000;
    let cpp = Some(cpp.trim()).filter(|cpp| cpp.len() <= LONGEST)?;
    let (path, arguments) = match cpp.split_once('<') {
        Some((path, rest)) => (path.trim(), arguments(rest.strip_suffix('>')?)),
        None => (cpp, Vec::new()),
    };
    let short = path.trim_start_matches("::").trim_start_matches("std::");
    if let Some((rust, _)) = PRIMITIVES.iter().find(|(_, names)| names.contains(&short)) {
        return Type::primitive(rust);
    }
    let opaque = |text, element| Some(Type::Opaque { text, element });
    match (short, &arguments[..]) {
        ("vector", [element, ..]) => to_rust(element).map(vec_of),
        ("array", [element, length]) => {
            Some(Type::Array(Box::new(to_rust(element)?), length.trim_end_matches(['u', 'l']).parse().ok()?))
        }
        ("shared_ptr", [inner]) => opaque(format!("std::sync::Arc<{}>", to_rust(inner)?), None),
        // The spelling that a compiler gives a ROS message.
        (_, [allocator]) if allocator.starts_with("std::allocator") => to_rust(path.trim_end_matches('_')),
        (_, []) if !short.split("::").all(is_identifier) => None,
        // In `.btc` any path that ends so is Rust's own.
        (_, []) if short.ends_with("::Duration") => opaque(upper_camel_case(short), None),
        (_, []) => Type::primitive(short).or_else(|| opaque(short.to_owned(), None)),
        _ => None,
    }
}

fn is_identifier(word: &str) -> bool {
    is_name(word) && word != "dyn"
}

fn arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let at_top_level_comma = |c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    list.split(at_top_level_comma).map(str::trim).collect()
}

/// None for a port that takes any value.
pub fn to_cpp(ty: &Type) -> Option<String> {
    let rust = ty.to_string();
    Some(match ty {
        Type::Unknown | Type::DynDebug => return None,
        Type::Enum(_) => return to_cpp(&Type::String),
        Type::Array(element, length) => format!("std::array<{}, {length}>", to_cpp(element)?),
        Type::Opaque { element: Some(element), .. } => format!("std::vector<{}>", to_cpp(element)?),
        Type::Bool
        | Type::Int(_)
        | Type::F32
        | Type::F64
        | Type::Char
        | Type::Duration
        | Type::String
        | Type::Opaque { element: None, .. } => {
            PRIMITIVES.iter().find(|(name, _)| *name == rust).map_or(rust, |(_, names)| names[0].to_owned())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_are_read_as_people_and_compilers_spell_them() {
        for (cpp, rust) in [
            ("unsigned int", Some("u32")),
            ("std::uint16_t", Some("u16")),
            ("std::__cxx11::basic_string<char, std::char_traits<char> >", Some("String")),
            ("std::vector<double, std::allocator<double> >", Some("Vec<f64>")),
            ("std::array<float, 2ul>", Some("[f32; 2]")),
            ("geometry_msgs::msg::Pose_<std::allocator<void> >", Some("geometry_msgs::msg::Pose")),
            ("rclcpp::Duration", Some("RclcppDuration")),
            ("std::map<int, int>", None),
            ("int } tree x = A {", None),
        ] {
            assert_eq!(to_rust(cpp).map(|ty| ty.to_string()).as_deref(), rust, "{cpp}");
        }
    }
}
