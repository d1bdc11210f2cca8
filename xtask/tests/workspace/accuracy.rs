//! A change to the model shows in the figures of a few simulated sittings.

#[test]
fn the_table() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(".");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let table = xtask::accuracy::table(0..3, false).unwrap();
    settings.bind(|| insta::assert_snapshot!("accuracy", table));
}
