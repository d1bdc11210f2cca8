//! The code for phones, and each camera's aim, as JSON.

use board_inputs::Aim;
use serde::Serialize;

use crate::desk::Desk;
use crate::plan::phones;

#[derive(Debug, Serialize)]
pub(crate) struct Cameras {
    /// There is no list unless phones are served, and an empty one if the computer is on no network.
    invitations: Option<Vec<Invitation>>,
    cameras: Vec<Camera>,
}

#[derive(Debug, Serialize)]
struct Invitation {
    address: String,
    /// In SVG.
    code: String,
}

#[derive(Debug, Serialize)]
struct Camera {
    source: String,
    /// The section and the number of the board at which it stands.
    board: Option<(String, u32)>,
    aim: Aim,
    trouble: Option<String>,
    is_marked: bool,
    /// Whether it is a phone, or was added on the page.
    is_removable: bool,
}

impl Cameras {
    pub(crate) fn new(desk: &Desk) -> Self {
        let (event, filming) = (&desk.event, &desk.event.layout().filming);
        let invitation = |address: &String| Invitation {
            code: super::qr_code(address).unwrap_or_default(),
            address: address.clone(),
        };
        let mut cameras = Vec::new();
        for (source, lens) in &desk.lenses {
            let pairing = phones::filmed(event, source).map(|table| &table.seat().pairing);
            cameras.push(Camera {
                source: source.clone(),
                board: pairing.map(|pairing| (pairing.section.clone(), pairing.number)),
                aim: lens.aim(),
                trouble: event.devices.get(source).and_then(|device| device.health.trouble.clone()),
                is_marked: filming.corners.contains_key(source),
                is_removable: filming.phone(source).is_some()
                    || filming.cameras.contains(lens.source()),
            });
        }
        cameras.sort_by(|a, b| a.board.cmp(&b.board));
        let invitations = desk.invitations.as_ref().map(|all| all.iter().map(invitation).collect());
        Self { invitations, cameras }
    }
}
