//! Keeps other accounts out: anyone on the machine can reach a local port.

use super::{Request, Response, Server};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

const DIGITS: usize = 32;

/// What a page has to show before it may change anything. It gets this from its URL.
///
/// It travels in a header and not a cookie, which a browser would send to every port of the machine.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// The user's secret for one purpose, from a file that only they can read, so that an open tab outlasts a
    /// restart. If they have nowhere to keep one, it is good for this run alone.
    ///
    /// # Errors
    /// If the system gives no random numbers.
    pub fn of_user(purpose: &str) -> io::Result<Secret> {
        let mut random = [0; DIGITS / 2];
        getrandom::fill(&mut random)
            .map_err(|error| io::Error::other(format!("cannot make a secret: {error}")))?;
        let fresh = Secret(format!("{:0DIGITS$x}", u128::from_le_bytes(random)));
        let path = state_folder().map(|folder| folder.join(format!("{purpose}-secret")));
        Ok(path.and_then(|path| fresh.keep(&path).ok()).unwrap_or(fresh))
    }

    /// The URL of a server's page, with the secret in the part that a browser keeps to itself.
    pub fn url(&self, server: &Server) -> String {
        format!("{}#secret={}", server.url(), self.0)
    }

    /// Refuses a request that lacks the header `Authorization: Bearer SECRET`.
    pub fn admit(&self, request: &Request) -> Result<(), Response> {
        let shown = request.headers("authorization").find_map(|value| value.strip_prefix("Bearer "));
        if shown.is_some_and(|shown| constant_time_eq::constant_time_eq(shown.as_bytes(), self.0.as_bytes()))
        {
            return Ok(());
        }
        Err(Response::error(401, "this needs the secret: open the whole URL that the program printed"))
    }

    /// The secret that is kept at `path`, which becomes this one if there is none.
    fn keep(&self, path: &Path) -> io::Result<Secret> {
        if let Ok(kept) = read(path) {
            return Ok(kept);
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        _ = fs::remove_file(path);
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(path)?.write_all(self.0.as_bytes())?;
        Ok(self.clone())
    }
}

fn read(path: &Path) -> io::Result<Secret> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&fs::metadata(path)?) & 0o077 != 0 {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let text = fs::read_to_string(path)?;
    let is_sound = text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_sound.then_some(Secret(text)).ok_or(io::ErrorKind::InvalidData.into())
}

/// Where the user's own state is kept between runs.
pub fn state_folder() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let mut folders = named.chain(env::home_dir().map(|home| home.join(".local/state")));
    folders.find(|folder| folder.is_absolute()).map(|folder| folder.join("bracetree"))
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secret").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::Options;
    use crate::http::tests::status;

    fn of(digit: &str) -> Secret {
        Secret(digit.repeat(DIGITS))
    }

    #[test]
    fn only_the_whole_secret_admits() {
        let handler = |request: &Request| of("a").admit(request).err().unwrap_or(Response::json("1".into()));
        let server = Server::local(0, Options::default(), handler).unwrap();
        let shown =
            |secret: &str| status(&server, &format!("Host: localhost\r\nAuthorization: Bearer {secret}"));
        assert_eq!([&of("a").0, &of("b").0, "a", ""].map(shown), [200, 401, 401, 401]);
        assert_eq!(status(&server, "Host: localhost"), 401);
        assert_eq!(of("a").url(&server), format!("{}#secret={}", server.url(), of("a").0));
    }

    #[test]
    fn it_is_kept_unless_it_is_damaged_or_others_could_read_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/secret");
        let kept = |digit| of(digit).keep(&path).unwrap().0;
        assert_eq!([kept("a"), kept("b")], [of("a").0, of("a").0]);
        fs::write(&path, "").unwrap();
        assert_eq!([kept("c"), kept("d")], [of("c").0, of("c").0]);
        #[cfg(unix)]
        {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
            assert_eq!([kept("e"), kept("f")], [of("e").0, of("e").0]);
        }
    }
}
