//! What a benchmark costs in memory.

/// A size in the process's status, such as `RssAnon`, its private resident memory. `None` except on Linux.
pub fn bytes_of(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once(&format!("{field}:"))?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
