//! Occupancy as numbers and bytes, in many spellings.

use board_core::{Bitboard, Placement};
use board_log::ReadOptions;

use crate::spellings::{PREFIXES, check, check_pattern, each, full, ranks, read};

#[test]
fn masks_as_numbers_and_as_bytes_with_either_meaning() {
    fn bytes(mask: u64, write: fn(u8) -> String, separator: &str) -> String {
        mask.to_be_bytes().map(write).join(separator)
    }
    let spellings: [fn(u64) -> String; 22] = [
        |mask| format!("hi={:#010x} lo={:#010x}", mask >> 32, mask & 0xffff_ffff),
        |mask| [48, 32, 16, 0].map(|at| format!("{:04x}", mask >> at & 0xffff)).join(" "),
        |mask| bytes(mask, |byte| format!("r={byte}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:02X}h"), " "),
        |mask| bytes(mask, |byte| format!("\\x{byte:02x}"), ""),
        |mask| format!("{mask:#018x}ULL"),
        |mask| format!("{mask:#b}"),
        |mask| format!("0x{:08x}_{:08x}", mask >> 32, mask & 0xffff_ffff),
        |mask| format!("{mask:#018x}"),
        |mask| format!("{mask:#X}"),
        |mask| format!("{mask:X}"),
        |mask| format!("t=12 mask={mask}"),
        |mask| format!("{}", mask.cast_signed()),
        |mask| bytes(mask, |byte| format!("{byte:02X}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:X}"), " ") + " ",
        |mask| format!("12:00:01 rows: {} ok", bytes(mask, |byte| format!("{byte:02x}"), ":")),
        |mask| bytes(mask, |byte| format!("{byte:#04x}"), ", ") + ",",
        |mask| bytes(mask, |byte| byte.to_string(), ","),
        |mask| bytes(mask, |byte| format!("{byte:08b}"), " "),
        |mask| bytes(mask, |byte| format!("{byte:#010b}"), " "),
        |mask| format!("[{}]", bytes(mask, |byte| byte.to_string(), ", ")),
        |mask| format!("{{\"t\": 1, \"rows\": [{}]}}", bytes(mask, |byte| byte.to_string(), ",")),
    ];
    let boots: [&[u8]; 6] = [
        b"",
        b"Connecting\n........\n",
        b"\x83\0\xfc\r\n",
        b"1000\n",
        b"\xfc\x01",
        b"rst:0x1 (POWERON_RESET),boot:0x13\nclk_drv:0x00,q_drv:0x00\n\xfe{\nready\n",
    ];
    for (spelling, boot) in spellings.iter().flat_map(|spelling| boots.map(|boot| (spelling, boot)))
    {
        for flip in [0, u64::MAX] {
            check([boot, each(|board| spelling(board.occupied().0 ^ flip)).as_bytes()].concat());
        }
    }
}

#[test]
fn of_two_spellings_of_a_mask_the_first_is_read_unless_a_pattern_says() {
    let number = |board: &Placement| format!("{:#018x}", board.occupied().0);
    let bytes = |board: &Placement| {
        board.occupied().0.to_be_bytes().map(|byte| format!("{byte:02X}")).join(" ")
    };
    let first = Placement::INITIAL;
    check_pattern(
        r"^(?<board>\w\w( \w\w){7})$",
        format!("expected: {}\n{}", number(&first), each(bytes)),
    );
    check_pattern(r"(?<board>0x\w+)", format!("{}\n{}", bytes(&first), each(number)));
    check(each(|board| format!("{}\n{}", number(board), bytes(board))));
    check(each(|board| format!("{}\n{}", bytes(board), number(board))));
}

#[test]
fn a_byte_on_each_line_and_what_python_prints_of_a_port() {
    let rows = |board: &Placement| board.occupied().0.to_be_bytes().into_iter().zip(0..);
    check(each(|board| {
        rows(board).map(|(byte, row)| format!("Row {row}: {byte:#04x}\n")).collect()
    }));
    check(each(|board| rows(board).map(|(byte, _)| format!("b'{byte:08b}\\r\\n'\n")).collect()));
}

#[test]
fn a_bare_number_for_each_rank_with_either_meaning() {
    let spellings: [fn(u8) -> String; 3] =
        [|byte| format!("{byte:b}"), |byte| format!("{byte:X}"), |byte| byte.to_string()];
    // The last prefix is on one rank alone, which would then look like a caption.
    for (spelling, prefix) in PREFIXES[..11].iter().flat_map(|p| spellings.map(|s| (s, p))) {
        for (flip, gap) in [(0, ""), (0, "\n"), (u64::MAX, "\n")] {
            let line = |(row, byte)| format!("{}{}\n", prefix(row), spelling(byte));
            check(each(|board| {
                let bytes = (board.occupied().0 ^ flip).to_be_bytes();
                bytes.into_iter().enumerate().map(line).collect::<String>().trim_end().to_owned()
                    + gap
            }));
        }
    }
}

#[test]
fn a_caption_that_ends_in_a_number_is_no_rank_of_bare_numbers() {
    for (prefix, caption) in [(PREFIXES[0], "frame 12\n"), (PREFIXES[6], "Scan number 3\n")] {
        let line = |(row, byte)| format!("{}{byte:02X}\n", prefix(row));
        check(each(|board| {
            let bytes = board.occupied().0.to_be_bytes();
            caption.to_owned() + &bytes.into_iter().enumerate().map(line).collect::<String>()
        }));
    }
}

#[test]
fn milliseconds_that_count_up_are_no_numbers_of_ranks() {
    let diagrams = each(|board| ranks(board, ["1", "0"], "").join("\n"));
    let lines = diagrams.lines().zip(121..).map(|(rank, ms)| format!("14:02:11.{ms} -> {rank}\n"));
    check(lines.collect::<String>());
}

#[test]
fn eight_equal_lines_of_bytes_are_eight_boards() {
    let found = read("FF FF 00 00 00 00 FF FF\n".repeat(8).as_bytes(), &ReadOptions::default());
    let found: Vec<_> = found.unwrap().iter().map(full).collect();
    assert_eq!(found, [Placement::INITIAL.occupied(); 8]);
}

#[test]
fn a_padded_mask_of_few_pieces_is_no_byte() {
    let masks = [0, 0, 0x20, 0x20, 0x30, 0x31, 0xb1, 0xb1, 0x1b1];
    let text = masks.map(|mask| format!("{mask:#018x}\n")).concat();
    let found = read(text.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(found.iter().map(full).collect::<Vec<_>>(), masks.map(Bitboard));
}
