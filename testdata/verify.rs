//! Makes `cargo xtask verify` a part of `cargo test`.

#[test]
fn every_case_matches_its_answer_and_its_snapshot() {
    let status = std::process::Command::new(env!("CARGO_BIN_EXE_xtask")).arg("verify").status();
    assert!(status.unwrap().success());
}
