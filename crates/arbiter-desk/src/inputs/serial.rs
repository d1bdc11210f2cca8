//! A home-made board on a serial port.

use std::thread;

use move_recorder::ReadOptions;
use serial2::SerialPort;

use super::stream::Stream;
use super::{Post, RETRY};
use crate::arguments::Port;

/// Reads a port, and opens it again whenever it is lost.
pub(super) fn run(Port { name, baud }: &Port, options: &ReadOptions, post: &Post) {
    let mut stream = Stream::new(name, options, post);
    loop {
        let reason = match SerialPort::open(name, *baud) {
            Ok(port) => {
                // Many small computers send nothing without this. Not every port has the line.
                let _ = port.set_dtr(true);
                post.problem(name, None);
                stream.read(port)
            }
            Err(error) => error.to_string(),
        };
        post.problem(name, Some(format!("the serial port {name} cannot be read: {reason}")));
        stream.lose("Its serial port is lost");
        thread::sleep(RETRY);
    }
}
