//! Accepting connections, and stopping.

use super::{Options, Request, Response, guard, request};
use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// As on a main thread, since a handler may walk a deep tree.
const STACK_BYTES: usize = 8 << 20;
const BRIEFLY: Duration = Duration::from_millis(50);

/// A running server. Dropping it closes its port and its connections.
pub struct Server {
    shared: Arc<Shared>,
    acceptor: Option<JoinHandle<()>>,
}

struct Shared {
    address: SocketAddr,
    options: Options,
    handler: Box<dyn Fn(&Request) -> Response + Send + Sync>,
    open: Mutex<HashMap<u64, Arc<TcpStream>>>,
    stopped: AtomicBool,
}

impl Server {
    /// Serves on loopback. Port 0 takes any free port.
    pub fn local(
        port: u16,
        options: Options,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> io::Result<Server> {
        Server::bind((Ipv4Addr::LOCALHOST, port), options, handler)
    }

    /// Serves on an address that the user chose.
    pub fn bind(
        address: impl ToSocketAddrs,
        options: Options,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> io::Result<Server> {
        let listener = TcpListener::bind(address)?;
        let shared = Arc::new(Shared {
            address: listener.local_addr()?,
            options,
            handler: Box::new(handler),
            open: Mutex::default(),
            stopped: AtomicBool::new(false),
        });
        let accepting = Arc::clone(&shared);
        let acceptor = thread::Builder::new()
            .name("bracetree-http".to_owned())
            .spawn(move || accept(&listener, &accepting))?;
        Ok(Server { shared, acceptor: Some(acceptor) })
    }

    /// The address at which this machine reaches the server.
    pub fn address(&self) -> SocketAddr {
        let mut address = self.shared.address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        address
    }

    /// The URL of its page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address())
    }

    /// Serves until the process ends.
    pub fn wait(mut self) {
        if let Some(acceptor) = self.acceptor.take() {
            _ = acceptor.join();
        }
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Server").field(&self.shared.address).finish()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Only a connection wakes a thread that waits in `accept`.
        if let Some(acceptor) = self.acceptor.take()
            && TcpStream::connect_timeout(&self.address(), Duration::from_secs(1)).is_ok()
        {
            _ = acceptor.join();
        }
        for stream in self.shared.open().values() {
            _ = stream.shutdown(Shutdown::Both);
        }
    }
}

impl Shared {
    fn open(&self) -> MutexGuard<'_, HashMap<u64, Arc<TcpStream>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn accept(listener: &TcpListener, shared: &Arc<Shared>) {
    for (id, stream) in (0..).zip(listener.incoming()) {
        if shared.stopped.load(Ordering::SeqCst) {
            return;
        }
        let Ok(stream) = stream.map(Arc::new) else {
            // The process is out of file descriptors, most likely, and trying at once would spin.
            thread::sleep(BRIEFLY);
            continue;
        };
        if shared.open().len() >= shared.options.connections {
            _ = Response::error(503, "there are too many connections").send(&stream, BRIEFLY, true);
            continue;
        }
        shared.open().insert(id, Arc::clone(&stream));
        let connection = Connection { id, stream, shared: Arc::clone(shared) };
        _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || connection.serve());
    }
}

/// Holds one of the server's places, and frees it however its thread ends.
struct Connection {
    id: u64,
    stream: Arc<TcpStream>,
    shared: Arc<Shared>,
}

impl Connection {
    fn serve(&self) -> io::Result<()> {
        self.stream.set_nodelay(true)?;
        let Options { timeout, body_bytes, ref hosts, .. } = self.shared.options;
        let deadline = Instant::now() + timeout;
        let mut request = match Request::read_head(&self.stream, deadline) {
            Ok(Some(request)) => request,
            Ok(None) => return Ok(()),
            Err(refusal) => return self.refuse(refusal, true),
        };
        let admitted = guard::admit(&request, self.shared.address.ip(), hosts);
        match admitted.and_then(|()| request.read_body(&self.stream, body_bytes, deadline)) {
            Ok(()) => (self.shared.handler)(&request).send(&self.stream, timeout, request.wants_body()),
            Err(refusal) => self.refuse(refusal, request.wants_body()),
        }
    }

    /// Closing with input unread resets the connection, and the client would lose the refusal.
    fn refuse(&self, refusal: Response, with_body: bool) -> io::Result<()> {
        refusal.send(&self.stream, self.shared.options.timeout, with_body)?;
        self.stream.shutdown(Shutdown::Write)?;
        let deadline = Instant::now() + Duration::from_secs(1);
        while request::read_more(&self.stream, &mut Vec::new(), deadline).is_ok() {}
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.shared.open().remove(&self.id);
    }
}
