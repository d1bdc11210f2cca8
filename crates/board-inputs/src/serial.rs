//! A home-made board on a serial port.

use std::str::FromStr;
use std::thread;

use move_recorder::ReadOptions;
use serial2::SerialPort;

use crate::stream::Stream;
use crate::{Post, RETRY};

const USUAL_BAUD: u32 = 115_200;

/// A serial port. It parses from `PORT` or `PORT@BAUD`.
#[derive(Clone, Debug)]
pub struct Port {
    name: String,
    baud: u32,
}

impl FromStr for Port {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((name, baud)) = text.rsplit_once('@') else {
            return Ok(Self { name: text.to_owned(), baud: USUAL_BAUD });
        };
        let baud = baud.parse().ok().filter(|&baud| baud > 0);
        Ok(Self {
            name: name.to_owned(),
            baud: baud.ok_or("expected a baud rate, such as 9600, after @")?,
        })
    }
}

/// Reads a port, and opens it again whenever it is lost.
pub fn run(Port { name, baud }: &Port, options: &ReadOptions, post: &Post) {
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
