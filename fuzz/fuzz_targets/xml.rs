#![no_main]

use bracetree_convert::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| bracetree_fuzz::exercise(bytes, Format::Xml));
