//! Lets the process clear up a half-written output before a signal ends it.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Default)]
struct State {
    deferrals: Mutex<usize>,
    may_end: Arc<AtomicBool>,
    /// The signal that waits, or 0.
    received: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    const CATCHABLE: &str = "these signals can be caught";
    let state = State::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&state.may_end)).expect(CATCHABLE);
        flag::register_usize(signal, Arc::clone(&state.received), signal as usize).expect(CATCHABLE);
    }
    // A write past the limit on a file's size then fails, as one to a full disk does.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).expect(CATCHABLE);
    state
});

/// Ctrl-C and `kill` end the process only when the last of these is dropped.
pub struct Deferral(&'static State);

impl Deferral {
    pub fn begin() -> Self {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals += 1;
        STATE.may_end.store(false, SeqCst);
        Self(&STATE)
    }

    /// Fails if a signal waits, so that long work gives up.
    pub fn check(&self) -> io::Result<()> {
        if self.0.received.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut deferrals = self.0.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals -= 1;
        self.0.may_end.store(*deferrals == 0, SeqCst);
        if let (0, signal @ 1..) = (*deferrals, self.0.received.load(SeqCst)) {
            _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
