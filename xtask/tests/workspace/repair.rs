//! Repair keeps its accuracy on a few simulated games of every device and variant.

use move_recorder::Variant;
use xtask::accuracy::{DEVICES, measure};

#[test]
fn most_games_come_out_right_and_wrong_ones_are_marked() {
    let (games, mut right, mut silent) = (4, 0, 0);
    for device in &DEVICES {
        let figures = [Variant::Standard, Variant::Chess960, Variant::Atomic]
            .map(|variant| measure(device, variant, games).unwrap());
        let of_device: u64 = figures.iter().map(|figures| figures.exact + figures.tied).sum();
        assert!(of_device >= 6, "{}: {figures:#?}", device.name);
        right += of_device;
        silent += figures.iter().map(|figures| figures.silent).sum::<u64>();
    }
    assert!(right >= 80 && silent <= 1, "{right} of 96 right, {silent} silent");
}
