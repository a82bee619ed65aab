//! Proving rules on other threads, so that typing never waits for a search.

use super::transport::Arrival;
use bracetree_project::Analysis;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_verify::Verifier;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

/// A proof starts once the text has stood still for this long.
const PAUSE: Duration = Duration::from_millis(150);
/// Enough to lower a tree that is nested to the limit.
const STACK_BYTES: usize = 64 << 20;

#[derive(Default)]
struct Progress {
    is_cancelled: AtomicBool,
    found: OnceLock<Vec<Diagnostic>>,
}

struct Proof {
    of: Rc<Analysis>,
    progress: Arc<Progress>,
    is_wanted: bool,
}

impl Drop for Proof {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}

pub struct Proofs {
    proofs: Vec<Proof>,
    server: Sender<Arrival>,
    /// One search at a time, since each may take its whole budget of memory.
    turn: Arc<Mutex<()>>,
}

impl Proofs {
    pub fn new(server: Sender<Arrival>) -> Self {
        Proofs { proofs: Vec::new(), server, turn: Arc::default() }
    }

    /// What is known so far of a program's rules. The server is woken when there is more.
    pub fn of(&mut self, analysis: &Rc<Analysis>) -> Vec<Diagnostic> {
        if let Some(proof) = self.proofs.iter_mut().find(|proof| Rc::ptr_eq(&proof.of, analysis)) {
            proof.is_wanted = true;
            return proof.progress.found.get().cloned().unwrap_or_default();
        }
        if !analysis.model().rules.is_empty() && !analysis.checked.has_errors() {
            self.start(analysis);
        }
        Vec::new()
    }

    /// Cancels the proofs that have not been asked for since the last sweep.
    pub fn sweep(&mut self) {
        self.proofs.retain_mut(|proof| std::mem::take(&mut proof.is_wanted));
    }

    fn start(&mut self, analysis: &Rc<Analysis>) {
        let (model, sources) = (analysis.model().clone(), analysis.checked.sources.clone());
        let (progress, server, turn) = (Arc::<Progress>::default(), self.server.clone(), self.turn.clone());
        self.proofs.push(Proof { of: analysis.clone(), progress: progress.clone(), is_wanted: true });
        let prove = move || {
            std::thread::sleep(PAUSE);
            if progress.is_cancelled.load(Ordering::Relaxed) {
                return;
            }
            let _turn = turn.lock();
            let report = Verifier::new(&model, &sources).until(&progress.is_cancelled).run();
            _ = progress.found.set(report.diagnostics().cloned().collect());
            _ = server.send(Arrival::Proof);
        };
        if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(prove) {
            eprintln!("error: cannot start a thread to prove rules: {error}");
        }
    }
}
