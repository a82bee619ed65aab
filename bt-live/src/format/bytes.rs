//! Numbers and texts.

use std::fmt::{self, Write};

/// The most bytes in a text. Longer ones are cut when they are written.
pub(crate) const TEXT_BYTES: usize = 1024;
const ELLIPSIS: &str = "…";

/// What is wrong with some bytes.
pub(crate) type Flaw = &'static str;

/// Unsigned LEB128.
#[inline]
pub(crate) fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_written(bytes, 0, |out| out.write_str(text));
}

/// Puts what `write` writes, after its length plus `offset`.
#[inline]
pub(crate) fn put_written(bytes: &mut Vec<u8>, offset: u64, write: impl FnOnce(&mut Bounded) -> fmt::Result) {
    bytes.push(0);
    let start = bytes.len();
    let mut out = Bounded { bytes, end: start + TEXT_BYTES - ELLIPSIS.len(), cut: false };
    if write(&mut out).is_err() || out.cut {
        bytes.extend_from_slice(ELLIPSIS.as_bytes());
    }
    let length = (bytes.len() - start) as u64 + offset;
    bytes[start - 1] = length as u8;
    if length >= 0x80 {
        bytes[start - 1] |= 0x80;
        bytes.insert(start, (length >> 7) as u8);
    }
}

/// Fails when it is full, so that formatting a large value stops early.
pub(crate) struct Bounded<'a> {
    bytes: &'a mut Vec<u8>,
    end: usize,
    cut: bool,
}

impl Bounded<'_> {
    #[inline(never)]
    fn write_any(&mut self, text: &str) -> fmt::Result {
        let room = self.end - self.bytes.len();
        if text.len() <= room {
            self.bytes.extend_from_slice(text.as_bytes());
            return Ok(());
        }
        let fits = (0..=room).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        self.bytes.extend_from_slice(&text.as_bytes()[..fits]);
        (self.end, self.cut) = (self.bytes.len(), true);
        Err(fmt::Error)
    }
}

impl Write for Bounded<'_> {
    /// `Debug` writes mostly a byte or two at a time, for which a call of `memcpy` is dear.
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let has_room = self.bytes.capacity() - self.bytes.len() >= 2 && self.bytes.len() + 2 <= self.end;
        match *text.as_bytes() {
            [] => {}
            [a] if has_room => self.bytes.extend_from_slice(&[a]),
            [a, b] if has_room => self.bytes.extend_from_slice(&[a, b]),
            _ => return self.write_any(text),
        }
        Ok(())
    }
}

/// The bytes that have not been read yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (taken, rest) = self.0.split_first_chunk().ok_or("a record ends too early")?;
        self.0 = rest;
        Ok(*taken)
    }

    pub fn byte(&mut self) -> Result<u8, Flaw> {
        self.take().map(|[byte]| byte)
    }

    pub fn number(&mut self) -> Result<u64, Flaw> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            let bits = u64::from(byte & 0x7F);
            if bits << shift >> shift != bits {
                break;
            }
            number |= bits << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a number is too large")
    }

    /// A number that has to be less than `limit`.
    pub fn below(&mut self, limit: usize, flaw: Flaw) -> Result<usize, Flaw> {
        usize::try_from(self.number()?).ok().filter(|&number| number < limit).ok_or(flaw)
    }

    /// The length of a list. Each item takes a byte or more, so a false one cannot cause a large allocation.
    pub fn count(&mut self) -> Result<usize, Flaw> {
        self.below(self.0.len(), "a list is longer than its record")
    }

    pub fn text(&mut self) -> Result<&'a str, Flaw> {
        let length = self.number()?;
        self.text_of(length)
    }

    pub fn text_of(&mut self, length: u64) -> Result<&'a str, Flaw> {
        if length > TEXT_BYTES as u64 {
            return Err("a text is longer than 1,024 bytes");
        }
        let (text, rest) = self.0.split_at_checked(length as usize).ok_or("a record ends too early")?;
        self.0 = rest;
        str::from_utf8(text).map_err(|_| "a text is not UTF-8")
    }

    pub fn end(self) -> Result<(), Flaw> {
        if self.0.is_empty() { Ok(()) } else { Err("a record has bytes left over") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back() {
        for number in [0, 127, 128, 16_383, 16_384, u64::MAX] {
            let mut bytes = Vec::new();
            put_number(&mut bytes, number);
            assert_eq!(Reader(&bytes).number(), Ok(number));
        }
        assert!(Reader(&[0xFF; 11]).number().is_err());
        assert!(Reader(&[[0xFF; 9].as_slice(), &[2]].concat()).number().is_err());
    }

    #[test]
    fn a_text_comes_back_whole_or_cut_between_characters() {
        for length in (0..1100).filter(|length| length % 128 < 4 || length % 128 > 120) {
            let text = "a".repeat(length) + "é木";
            let mut bytes = Vec::new();
            put_text(&mut bytes, &text);
            let read = Reader(&bytes).text().unwrap();
            match read.strip_suffix(ELLIPSIS) {
                Some(start) => assert!(text.starts_with(start) && start.len() > 1018),
                None => assert_eq!(read, text),
            }
        }
    }
}
