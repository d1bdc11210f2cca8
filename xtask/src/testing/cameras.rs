//! Network cameras on loopback, which send the sample video.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::thread;

use super::convert;

/// RTP carries a transport stream in whole packets of 188 bytes.
const RTP_PAYLOAD: usize = 7 * 188;

/// Gives each connection to `answer` with its number, from 0, and returns the address.
pub fn serve(
    answer: impl Fn(usize, TcpStream) -> io::Result<()> + Clone + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for (number, connection) in listener.incoming().flatten().enumerate() {
            let answer = answer.clone();
            thread::spawn(move || answer(number, connection));
        }
    });
    address
}

/// The sample as a transport stream, with some options for ffmpeg's output.
pub fn transport_stream(folder: &Path, options: &str) -> Vec<u8> {
    convert(folder, "-y", &format!("{options} live.ts"));
    fs::read(folder.join("live.ts")).unwrap()
}

/// Serves the sample video once, as a live stream, and returns its URL.
pub fn stream(folder: &Path) -> String {
    let bytes = transport_stream(folder, "-c copy");
    let address = serve(move |number, mut connection| match number {
        0 => connection.write_all(&bytes),
        _ => Ok(()),
    });
    format!("tcp://{address}")
}

/// The lines of a request in HTTP or RTSP.
pub fn read_request(connection: &mut impl BufRead) -> Vec<String> {
    connection.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}

/// Answers in RTSP, and then sends a transport stream over the same connection.
pub fn play_rtsp(mut connection: TcpStream, bytes: &[u8]) -> io::Result<()> {
    const SDP: &str = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=-\r\nc=IN IP4 127.0.0.1\r\nt=0 0\r\n\
        m=video 0 RTP/AVP 33\r\na=control:video\r\n";
    let mut requests = BufReader::new(connection.try_clone()?);
    loop {
        let request = read_request(&mut requests);
        let sequence = request.iter().find(|line| line.starts_with("CSeq"));
        let sequence = sequence.ok_or(io::ErrorKind::UnexpectedEof)?;
        let method = request[0].split(' ').next();
        let rest = match method {
            Some("DESCRIBE") => {
                format!(
                    "Content-Type: application/sdp\r\nContent-Length: {}\r\n\r\n{SDP}",
                    SDP.len()
                )
            }
            Some("SETUP") => "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n".to_owned(),
            _ => "\r\n".to_owned(),
        };
        write!(connection, "RTSP/1.0 200 OK\r\n{sequence}\r\nSession: 1\r\n{rest}")?;
        if method == Some("PLAY") {
            break;
        }
    }
    for (number, payload) in (0_u16..).zip(bytes.chunks(RTP_PAYLOAD)) {
        let length = (12 + payload.len() as u16).to_be_bytes();
        let header = [&b"$\0"[..], &length, &[0x80, 33], &number.to_be_bytes(), &[0; 8]];
        connection.write_all(&[&header.concat(), payload].concat())?;
    }
    Ok(())
}

/// Answers in HTTP with the head of an MJPEG stream.
pub fn begin_mjpeg(mut connection: &TcpStream) -> io::Result<()> {
    read_request(&mut BufReader::new(connection));
    connection.write_all(
        b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n",
    )
}

/// Sends one frame of it.
pub fn send_jpeg(mut connection: &TcpStream, jpeg: &[u8]) -> io::Result<()> {
    let head = format!("--f\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len());
    connection.write_all(&[head.as_bytes(), jpeg, b"\r\n"].concat())
}
