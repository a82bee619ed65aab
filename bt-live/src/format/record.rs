//! A file's header, and the frame around each record.

use super::bytes::Flaw;

pub(crate) const SIGNATURE: &[u8; 8] = b"\x89BTREC\r\n";
/// The latest. Each has all that the one before it has.
pub(crate) const VERSION: u32 = 2;
pub(crate) const HEADER_BYTES: usize = SIGNATURE.len() + size_of::<u32>();

pub(crate) const START: u8 = 1;
pub(crate) const AGENT: u8 = 2;
pub(crate) const TREE: u8 = 3;
pub(crate) const TICK: u8 = 4;
pub(crate) const END: u8 = 5;
/// A reader skips records of this kind and above, which leaves later releases room to add some.
pub(crate) const OPTIONAL: u8 = 128;

pub(crate) const HEAD_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 4;
/// What a record takes besides its content.
pub(crate) const FRAME_BYTES: usize = HEAD_BYTES + CHECKSUM_BYTES;

pub(crate) fn header(version: u32) -> Vec<u8> {
    [SIGNATURE.as_slice(), &version.to_le_bytes()].concat()
}

/// Without it a damaged length that points past the end would pass for a file that was cut off.
fn head_check(kind: u8, length: [u8; 4]) -> u8 {
    !length.iter().fold(kind, |check, byte| check ^ byte)
}

/// Appends a record, whose content `fill` appends.
#[inline]
pub(crate) fn put(bytes: &mut Vec<u8>, kind: u8, fill: impl FnOnce(&mut Vec<u8>)) {
    let start = bytes.len();
    bytes.extend_from_slice(&[0; HEAD_BYTES]);
    fill(bytes);
    let length @ [a, b, c, d] = ((bytes.len() - start - HEAD_BYTES) as u32).to_le_bytes();
    bytes[start..start + HEAD_BYTES].copy_from_slice(&[kind, a, b, c, d, head_check(kind, length)]);
    let checksum = crc32fast::hash(&bytes[start..]);
    bytes.extend_from_slice(&checksum.to_le_bytes());
}

/// The kind and content of the record that `bytes` start with, or `None` if they end before it does.
pub(crate) fn first(bytes: &[u8]) -> Result<Option<(u8, &[u8])>, Flaw> {
    // After a power cut a file system may leave zeros in place of what it had not written.
    let unwritten = |end: usize| bytes[end - 1..].iter().all(|&byte| byte == 0);
    let Some((&[kind, a, b, c, d, check], rest)) = bytes.split_first_chunk() else { return Ok(None) };
    if check != head_check(kind, [a, b, c, d]) {
        return if unwritten(HEAD_BYTES) { Ok(None) } else { Err("a record's kind or length is wrong") };
    }
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    let Some((content, rest)) = rest.split_at_checked(length) else { return Ok(None) };
    let Some(&checksum) = rest.first_chunk() else { return Ok(None) };
    if u32::from_le_bytes(checksum) != crc32fast::hash(&bytes[..HEAD_BYTES + length]) {
        return if unwritten(FRAME_BYTES + length) { Ok(None) } else { Err("a record's checksum is wrong") };
    }
    Ok(Some((kind, content)))
}
