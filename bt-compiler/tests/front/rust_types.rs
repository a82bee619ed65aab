//! Where a Rust type ends, and the one text that it has however it is spaced.

use crate::support::*;

fn type_of(written: &str) -> String {
    variables(&format!("tree main(in x: {written} in y: u8) = A"), "main")
        .replace("x: ", "")
        .replace(", y: u8", "")
}

#[test]
fn each_form_has_one_text() {
    for (written, text) in [
        ("[u8; 2 * 4]", "[u8; 8]"),
        ("[u8;(7+2)%5-6/3]", "[u8; 2]"),
        ("Vec<[u8;2*4]>", "Vec<[u8; 2 * 4]>"),
        ("[u8; N*/* twice */2]", "[u8; N * 2]"),
        ("[u8; 1<<N>>1]", "[u8; 1 << N >> 1]"),
        ("[u8; size_of :: < Vec<u8>> ( )]", "[u8; size_of::<Vec<u8>>()]"),
        ("Grid<{N+1}, Item = u8>", "Grid<{ N + 1 }, Item=u8>"),
        ("Vec::<u8>", "Vec<u8>"),
        ("Box<[Vec<u8>]>", "Box<[Vec<u8>]>"),
        ("( & 'static str,u8)", "(&'static str, u8)"),
        ("* const [u8]", "*const[u8]"),
        ("for<'a> unsafe fn(&'a u8,u8)->bool", "for<'a> unsafe fn(&'a u8, u8) -> bool"),
        ("< u8 as Add<u8>> :: Output", "<u8 as Add<u8>>::Output"),
        ("pair ! (u8)", "pair!(u8)"),
        // Saved fingerprints cover this spelling.
        ("Box<dyn Fn(u8, &str) -> u8 + Send>", "Box<dyn Fn(u8,&str) -> u8+Send>"),
    ] {
        assert_eq!(type_of(written), text);
        assert_eq!(type_of(text), text);
    }
}

#[test]
fn a_type_ends_before_an_inverted_child() {
    assert_eq!(shape(&sequence("var x: u8 !(A)")), "Sequence[Inverter[A]]");
}

#[test]
fn a_type_that_cannot_be_stored_is_one_error() {
    each_reports(&[
        ("node N { in x: [u8; 1 - 2] }", "1 - 2", "not a whole number"),
        ("node N { in x: [u8; 1 / 0] }", "1 / 0", "not a whole number"),
        ("node N { in x: [u8; 2 *] }", "]", "expected a value"),
        ("node N { in x: [u8;] }", "]", "the array's length"),
        ("node N { in x: [u8] }", "[u8]", "write `Vec<u8>`"),
    ]);
}
