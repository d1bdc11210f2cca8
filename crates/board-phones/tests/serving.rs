//! The server, with a club of one table and simulated phones.

use std::sync::{Arc, Mutex};

use board_inputs::{Lens, Message, Picture, arrival};
use board_phones::{Admission, Certificate, Club, Game, Key, Phone, Server, Table, Wish};
use xtask::desk::Phone as Simulated;
use xtask::film::jpeg;
use xtask::testing::photographs;

#[derive(Default)]
struct Record {
    phone: Option<Phone>,
    pictures: Vec<Picture>,
    is_failing: bool,
}

struct OneTable {
    lens: Arc<Lens>,
    record: Arc<Mutex<Record>>,
}

impl Club for OneTable {
    fn tables(&self) -> Vec<Table> {
        Vec::new()
    }

    fn ask(&self, phone: &Phone, _: &Wish) -> Admission {
        let mut record = self.record.lock().unwrap();
        let has_it = record.phone.get_or_insert_with(|| phone.clone()) == phone;
        if has_it { Admission::Granted } else { Admission::Waiting }
    }

    fn lens(&self, phone: &Phone) -> Option<Arc<Lens>> {
        (self.record.lock().unwrap().phone.as_ref() == Some(phone)).then(|| Arc::clone(&self.lens))
    }

    fn game(&self, _: &Phone) -> Option<Game> {
        None
    }

    fn record(&self, _: &Phone, messages: Vec<Message>) -> bool {
        let mut record = self.record.lock().unwrap();
        for message in messages {
            let Message::Filmed { picture, .. } = message else { panic!("{message:?}") };
            record.pictures.push(*picture);
        }
        !record.is_failing
    }

    fn leave(&self, _: &Phone) {
        self.record.lock().unwrap().phone = None;
    }
}

/// A server, two phones of which the first has the table, and what the club has been given.
fn start() -> (Server, [Simulated; 2], Arc<Mutex<Record>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("certificate.pem");
    let record = Arc::default();
    let club = OneTable { lens: Lens::new("1", None, None).into(), record: Arc::clone(&record) };
    let key = Key::stored(&folder.path().join("key.txt")).unwrap();
    let certificate = Certificate::kept(&path).unwrap();
    let server = Server::start("127.0.0.1:0".parse().unwrap(), certificate, key, club).unwrap();
    let phones =
        [(); 2].map(|()| Simulated::invited(server.invitations().remove(0), &path).unwrap());
    assert_eq!(phones.each_ref().map(|phone| phone.ask(1).unwrap()), ["granted", "waiting"]);
    (server, phones, record)
}

#[test]
fn a_still_counts_once_and_at_the_time_that_it_was_taken() {
    let (_server, [mut phone, _], record) = start();
    let stills: Vec<_> = photographs("e4 e5").iter().map(jpeg).collect();
    let before = arrival();
    assert_eq!(phone.send(&stills[0], 600.0).unwrap(), 200);
    let taken = record.lock().unwrap().pictures[0].time;
    assert!((before - 600.0..=arrival() - 600.0).contains(&taken));

    assert_eq!(phone.send(&stills[1], 0.0).unwrap(), 200);
    phone.stills -= 1;
    assert_eq!(phone.send(&stills[2], 0.0).unwrap(), 200);
    assert_eq!(record.lock().unwrap().pictures.len(), 2);

    // The phone must keep one that the club could not store.
    record.lock().unwrap().is_failing = true;
    assert_eq!(phone.send(&stills[2], 0.0).unwrap(), 503);
}

#[test]
fn only_the_phone_that_has_the_table_is_heard() {
    let (server, [mut phone, mut other], record) = start();
    let still = jpeg(&photographs("")[0]);
    assert_eq!(other.send(&still, 0.0).unwrap(), 403);
    assert_eq!(other.request("table", None).unwrap().0, 403);

    let known = Phone::with_key(&phone.key).unwrap();
    assert_eq!(server.trouble(&known), None);
    assert_eq!(phone.request("table?filming=false", None).unwrap().0, 200);
    assert_eq!(server.trouble(&known), Some("Its phone's camera is off"));

    assert_eq!(phone.request("leave", Some(b"")).unwrap().0, 200);
    assert_eq!(phone.send(&still, 0.0).unwrap(), 403);
    assert!(record.lock().unwrap().pictures.is_empty());
}
