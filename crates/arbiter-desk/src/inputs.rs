//! Runs the inputs: those of the command line, and the cameras and the phones that the event has at any time.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use board_inputs::camera::{self, Camera};
use board_inputs::{Post, View, livechess, serial, stream};
use board_phones::{Certificate, Key, Server};
use move_recorder::source_key;

use crate::arguments::Arguments;
use crate::desk::{Desk, Door, Shared};
use crate::event::Device;

const KEY_FILE: &str = "phones-key.txt";
const CERTIFICATE_FILE: &str = "phones-certificate.pem";

/// How often the cameras and the phones are looked after, and how often the computer's networks are listed.
const PAUSE: Duration = Duration::from_millis(250);
const NETWORK_PAUSE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Inputs {
    shared: Arc<Shared>,
    post: Post,
    folder: PathBuf,
    /// What the command line gives.
    invites_phones: bool,
    address: SocketAddr,
    certificate: Option<Certificate>,
    camera_names: Vec<String>,
    server: Option<Server>,
    next: Instant,
    next_networks: Instant,
}

fn watch(desk: &mut Desk, camera: Camera, name: &str, post: &Post) {
    let (lens, post) = (Arc::clone(desk.lens(name)), post.clone());
    thread::spawn(move || camera::run(camera, &lens, &post));
}

fn has_sensor_boards(desk: &mut Desk) -> bool {
    let filming = &desk.event.layout().filming;
    let is_filmed = |(key, device): (&String, &Device)| {
        filming.phones.contains_key(key) || device.health.is_filmed
    };
    !desk.event.devices.iter().all(is_filmed)
}

impl Inputs {
    pub(crate) fn start(
        arguments: &Arguments,
        folder: &Path,
        shared: &Arc<Shared>,
        post: &Post,
    ) -> anyhow::Result<Self> {
        let own = arguments.certificate.as_ref().zip(arguments.private_key.as_ref());
        let mut inputs = Self {
            shared: Arc::clone(shared),
            post: post.clone(),
            folder: folder.to_owned(),
            invites_phones: arguments.phones,
            address: arguments.phones_listen,
            certificate: own.map(|(chain, key)| Certificate::read(chain, key)).transpose()?,
            camera_names: Vec::new(),
            server: None,
            next: Instant::now(),
            next_networks: Instant::now(),
        };
        if arguments.phones {
            inputs.server = Some(inputs.serve()?);
        }
        if let Some(address) = arguments.livechess() {
            // A club with only phones has no LiveChess, which is no fault of its desk.
            let is_missed = arguments.names_livechess() || shared.with(has_sensor_boards);
            let post = post.clone();
            thread::spawn(move || {
                if !is_missed {
                    livechess::wait_for(&address);
                }
                livechess::run(&address, &post);
            });
        }
        for port in &arguments.serial {
            let (port, options, post) = (port.clone(), arguments.read_options(), post.clone());
            thread::spawn(move || serial::run(&port, &options, &post));
        }
        for camera in &arguments.camera {
            let name =
                camera::name(camera, |name| inputs.camera_names.iter().any(|other| other == name));
            shared.with(|desk| watch(desk, camera.clone(), &name, post));
            inputs.camera_names.push(name);
        }
        if arguments.stdin {
            let (options, post) = (arguments.read_options(), post.clone());
            thread::spawn(move || stream::run_stdin(&options, &post));
        }
        inputs.tend();
        Ok(inputs)
    }

    fn serve(&self) -> anyhow::Result<Server> {
        let kept = || Certificate::kept(&self.folder.join(CERTIFICATE_FILE));
        let certificate = self.certificate.clone().map_or_else(kept, Ok)?;
        let key = Key::stored(&self.folder.join(KEY_FILE))
            .with_context(|| format!("cannot write {KEY_FILE}"))?;
        let address = self.address;
        Server::start(address, certificate, key, Door(Arc::clone(&self.shared))).with_context(
            || {
                format!(
                    "cannot listen for phones on {address}; choose another with --phones-listen"
                )
            },
        )
    }

    /// Starts and stops whatever the arbiter has asked for, and notes which phones are in trouble.
    pub(crate) fn tend(&mut self) {
        if Instant::now() < self.next {
            return;
        }
        self.next = Instant::now() + PAUSE;
        self.tend_server();
        self.shared.with(|desk| {
            self.tend_lenses(desk);
            self.tend_phones(desk);
        });
    }

    fn tend_server(&mut self) {
        let is_wanted = self.invites_phones
            || self.shared.with(|desk| desk.event.layout().filming.invites_phones);
        let mut problem = None;
        if is_wanted != self.server.is_some() {
            self.next_networks = Instant::now();
            self.server = None;
            if is_wanted {
                self.server =
                    self.serve().map_err(|error| problem = Some(format!("{error:#}"))).ok();
            }
        }
        self.shared.with(|desk| desk.problems.set("phones", problem));
        if Instant::now() >= self.next_networks {
            self.next_networks = Instant::now() + NETWORK_PAUSE;
            let invitations = self.server.as_ref().map(Server::invitations);
            self.shared.with(|desk| desk.invitations = invitations);
        }
    }

    /// A camera stops once the desk has let go of its lens.
    fn tend_lenses(&self, desk: &mut Desk) {
        let filming = &desk.event.layout().filming;
        let cameras = self.camera_names.iter().chain(&filming.cameras);
        let keys: Vec<_> = cameras.map(|name| source_key(name)).collect();
        desk.lenses.retain(|key, _| keys.contains(key) || filming.phone(key).is_some());
        for (key, lens) in &desk.lenses {
            lens.mark(filming.corners.get(key).copied());
        }
        let is_new = |name: &&String| !desk.lenses.contains_key(&source_key(name));
        let new: Vec<_> = filming.cameras.iter().filter(is_new).cloned().collect();
        let mut problem = None;
        for name in new {
            let address = desk.camera_addresses().ok().and_then(|mut all| all.remove(&name));
            match address.map(|address| address.parse()) {
                Some(Ok(camera)) => watch(desk, camera, &name, &self.post),
                None => problem = Some(format!("cameras.json has lost the address of {name}")),
            }
        }
        desk.problems.set("cameras", problem);
    }

    fn tend_phones(&self, desk: &mut Desk) {
        for (source, phone) in desk.event.layout().filming.phones.clone() {
            let trouble = match (&self.server, &phone) {
                (_, None) => Some("Its phone has left"),
                (None, _) => Some("The desk takes no phones; start it with --phones"),
                (Some(server), Some(phone)) => {
                    let is_blind = desk.lens(&source).aim().view == View::NoBoard;
                    server.trouble(phone).or(is_blind.then_some("Its phone sees no board"))
                }
            };
            if let Ok(device) = desk.event.device(&source) {
                device.health.set_trouble(trouble.map(str::to_owned));
            }
        }
    }
}
