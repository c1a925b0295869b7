//! Ctrl-C leaves no child process and no half-written file.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

static WRITING: RwLock<()> = RwLock::new(());

/// A signal takes effect only once this has been dropped.
pub(crate) fn postpone() -> RwLockReadGuard<'static, ()> {
    WRITING.read().unwrap_or_else(PoisonError::into_inner)
}

/// Makes ready for the process to end. While the result is held, no file is written and no child runs.
pub(crate) fn halt() -> impl Sized {
    (WRITING.write(), entailer_smt::Child::kill_all())
}

#[cfg(unix)]
pub(crate) fn tidy_up_on_signal() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    static LISTENING: std::sync::Once = std::sync::Once::new();
    LISTENING.call_once(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else {
            return;
        };
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            let _halted = halt();
            // To die of the signal, and not to exit, is what stops a shell's loop too.
            signal_hook::low_level::emulate_default_handler(signal).ok();
        });
    });
}

/// The console sends Ctrl-C to the children too.
#[cfg(not(unix))]
pub(crate) fn tidy_up_on_signal() {}
