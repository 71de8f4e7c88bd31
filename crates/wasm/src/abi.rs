//! The whole boundary with JavaScript, whose side is `npm/src/instance.ts`. Only bytes cross it, so the build needs no
//! generator of bindings.

#![allow(unsafe_code)]

use std::sync::Once;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the message that the host has ready to `address`.
    fn fetch(address: *mut u8);
    /// Gives the reply to the request being served.
    fn reply(address: *const u8, length: usize);
    /// Asks the operating system, and returns the length of the answer, which is then ready to fetch.
    fn ask(head: *const u8, head_length: usize, body: *const u8, body_length: usize) -> usize;
    /// Gives the message of a panic. A trap follows, since WebAssembly does not unwind.
    fn panicked(address: *const u8, length: usize);
    pub safe fn milliseconds() -> f64;
}

/// Serves the request of `length` bytes that the host has ready.
#[unsafe(no_mangle)]
extern "C" fn serve(length: usize) {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        burnish_command::system::install(&crate::hosted::Hosted);
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.to_string();
            // SAFETY: the host only reads these bytes, and only during the call.
            unsafe { panicked(message.as_ptr(), message.len()) }
        }));
    });
    let response = crate::respond(take(length));
    // SAFETY: as above.
    unsafe { reply(response.as_ptr(), response.len()) }
}

/// One call to the operating system.
pub fn call_host(head: &[u8], body: &[u8]) -> Vec<u8> {
    // SAFETY: the host only reads these bytes, and only during the call.
    take(unsafe { ask(head.as_ptr(), head.len(), body.as_ptr(), body.len()) })
}

fn take(length: usize) -> Vec<u8> {
    let mut message = vec![0; length];
    // SAFETY: the host writes just as many bytes as it announced.
    unsafe { fetch(message.as_mut_ptr()) };
    message
}
