//! Reading from a pipe that may stall, for only as long as no signal comes.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::Cancel;

const BLOCK_BYTES: usize = 1 << 16;
const SIGNAL_POLL: Duration = Duration::from_millis(25);

/// No signal ends a blocked read, so another thread does the reading.
pub(super) struct Pipe {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    cancel: Cancel,
}

impl Pipe {
    pub fn new(mut source: impl Read + Send + 'static, cancel: &Cancel) -> Self {
        let (sender, blocks) = sync_channel(1);
        std::thread::spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match source.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                let failed = block.is_err();
                if sender.send(block).is_err() || failed {
                    return;
                }
            }
        });
        Self { blocks, block: Cursor::default(), cancel: cancel.clone() }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            match self.blocks.recv_timeout(SIGNAL_POLL) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(_) if self.cancel.is_cancelled() => {
                    return Err(io::Error::other("interrupted"));
                }
                Err(_) => {}
            }
        }
        self.block.read(buffer)
    }
}
