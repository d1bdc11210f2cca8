//! The functions that WebAssembly exports. The worker writes pixels straight into the module's memory.

#![expect(unsafe_code, reason = "an exported function must keep its name")]

use std::cell::RefCell;

use crate::Worker;

#[derive(Default)]
struct Exchange {
    worker: Worker,
    input: Vec<u8>,
    reply: String,
}

thread_local! {
    static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

/// Makes room for a request and the bytes after it, and says where to write them.
#[unsafe(no_mangle)]
extern "C" fn input_address(length: usize) -> *mut u8 {
    EXCHANGE.with_borrow_mut(|exchange| {
        exchange.input.resize(length, 0);
        exchange.input.as_mut_ptr()
    })
}

/// Answers the request, and returns the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn answer(request_length: usize) -> usize {
    EXCHANGE.with_borrow_mut(|exchange| {
        let (request, bytes) = exchange.input.split_at(request_length);
        exchange.reply = exchange.worker.answer(request, bytes);
        exchange.reply.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply_address() -> *const u8 {
    EXCHANGE.with_borrow(|exchange| exchange.reply.as_ptr())
}
