//! Giving memory back to the system.

/// Releases what C code has freed. glibc keeps that for each worker thread, so without this a long-lived host grows
/// with every page cache that SQLite has had.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's signature, and the function may be called from any thread at any time.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
