//! Proves that a tree of every node, with timers and `Parallel`, needs neither `std` nor `alloc`.
#![no_std]

#[path = "../../compiled/clean.rs"]
pub mod clean;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
