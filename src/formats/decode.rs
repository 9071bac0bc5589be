//! Packed or encoded bytes to plain UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

pub(super) type Source = Box<dyn Read + Send>;

/// What the names of packed files end in.
pub(super) const PACKED: [&str; 4] = [".gz", ".bz2", ".xz", ".zst"];

/// Unpacks a source by its first bytes.
pub(super) fn unpacked(mut source: Source) -> io::Result<Source> {
    // A pipe that stays open may hold no more than the shortest graph.
    let mut magic = Vec::new();
    source.by_ref().take(2).read_to_end(&mut magic)?;
    if matches!(&magic[..], b"BZ" | b"P*") {
        source.by_ref().take(2).read_to_end(&mut magic)?;
    }
    let source = Cursor::new(magic.clone()).chain(source);
    let (name, decoder): (_, Source) = match magic[..] {
        [0x1f, 0x8b] => ("gzip", Box::new(flate2::read::MultiGzDecoder::new(source))),
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            ("bzip2", Box::new(bzip2::read::MultiBzDecoder::new(source)))
        }
        [0xfd, b'7'] => ("xz", Box::new(lzma_rust2::XzReader::new(BufReader::new(source), true))),
        [0x28, 0xb5] | [b'P', b'*', b'M', 0x18] => {
            let (source, frame) = (BufReader::new(source), FrameDecoder::new());
            ("zstd", Box::new(ZstdFrames { source, frame }))
        }
        _ => return Ok(Box::new(source)),
    };
    Ok(Box::new(Unpacking { name, decoder }))
}

/// A decoder whose complaints are put in words for a user. Its own speak of its internals.
struct Unpacking {
    name: &'static str,
    decoder: Source,
}

impl Read for Unpacking {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(into).map_err(|error| {
            if error.raw_os_error().is_some() {
                return error;
            }
            io::Error::new(error.kind(), format!("the {} data is damaged or cut short", self.name))
        })
    }
}

/// A byte order mark outranks the `encoding`. UTF-8 passes unchecked, so that a reader can name
/// the line of a bad byte.
pub(super) fn decoded(source: Source, encoding: Option<&'static Encoding>) -> Source {
    let other = encoding.filter(|&encoding| encoding != UTF_8);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(other).utf8_passthru(other.is_none());
    Box::new(decoder.bom_override(true).strip_bom(true).build(source))
}

/// The library's own reader stops after one frame, which would cut a file short in silence.
struct ZstdFrames<R> {
    source: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Self { source, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                let block = BlockDecodingStrategy::UptoBlocks(1);
                frame.decode_blocks(&mut *source, block).map_err(io::Error::other)?;
                continue;
            }
            let stated = frame.get_checksum_from_data();
            if stated.is_some() && stated != frame.get_calculated_checksum() {
                return Err(io::Error::other("the zstd checksum is wrong"));
            } else if source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match frame.reset(&mut *source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => drop(io::copy(&mut source.take(length.into()), &mut io::sink())?),
                started => started.map_err(io::Error::other)?,
            }
        }
        frame.read(into)
    }
}
