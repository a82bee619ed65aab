//! Unsaved work, kept in the user's state folder so that it is found from any port and any browser.
//!
//! Each tab has a file of its own. What a draft holds is the page's business.

use bracetree_live::http::state_folder;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::PathBuf;
use std::{fs, io};

#[derive(Serialize, Deserialize)]
struct Kept {
    /// The file that was being edited.
    path: String,
    draft: Value,
}

fn folder() -> io::Result<PathBuf> {
    state_folder().map(|folder| folder.join("drafts-v1")).ok_or(io::Error::other("there is no home folder"))
}

/// The drafts of a file.
pub fn of(path: &str) -> Vec<Value> {
    let files = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let kept = files.filter_map(|file| serde_json::from_slice::<Kept>(&fs::read(file.path()).ok()?).ok());
    kept.filter(|kept| kept.path == path).map(|kept| kept.draft).collect()
}

/// Keeps a tab's draft where only the user can read it, or without one forgets what was kept.
pub fn keep(path: String, tab: &str, draft: Option<Value>) -> io::Result<()> {
    if !tab.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return Err(io::Error::other("a tab is named with letters, digits and `-`"));
    }
    let folder = folder()?;
    let file = folder.join(format!("{tab}.json"));
    let Some(draft) = draft else { return if file.exists() { fs::remove_file(file) } else { Ok(()) } };
    fs::create_dir_all(&folder)?;
    let mut new = tempfile::NamedTempFile::new_in(folder)?;
    io::Write::write_all(&mut new, &serde_json::to_vec(&Kept { path, draft })?)?;
    new.persist(file)?;
    Ok(())
}
