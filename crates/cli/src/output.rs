//! Standard output, and the choice between text, JSON and CSV.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use evenhand_records::text::Destination;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Text,
    Json,
    Csv,
}

#[derive(Debug, clap::Args)]
pub struct FormatArgs {
    /// Print one JSON document
    #[arg(short, long, conflicts_with = "csv")]
    json: bool,
    /// Print a CSV table with a header
    #[arg(long)]
    csv: bool,
}

impl FormatArgs {
    pub fn format(&self) -> OutputFormat {
        match (self.json, self.csv) {
            (true, _) => OutputFormat::Json,
            (_, true) => OutputFormat::Csv,
            _ => OutputFormat::Text,
        }
    }
}

/// Buffered standard output, which notices when its reader has gone.
#[derive(Debug)]
pub struct Output {
    buffer: BufWriter<Pipe>,
    is_terminal: bool,
    has_colour: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        let pipe = Pipe { stdout: stdout.lock(), closed: false, outlives_reader: false };
        Self {
            buffer: BufWriter::with_capacity(1 << 16, pipe),
            is_terminal,
            has_colour: is_terminal && AutoStream::choice(&stdout) != ColorChoice::Never,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn destination(&self) -> Destination {
        if self.is_terminal { Destination::Terminal } else { Destination::File }
    }

    pub fn drop_colour(&mut self) {
        self.has_colour = false;
    }

    /// Bold on a terminal that allows it, to be written as `{bold}text{bold:#}`.
    pub fn bold(&self) -> Style {
        if self.has_colour { Style::new().bold() } else { Style::new() }
    }

    /// The codes that open and close [`bold`](Self::bold), for lines written in bulk.
    pub fn bold_codes(&self) -> [String; 2] {
        [format!("{}", self.bold()), format!("{:#}", self.bold())]
    }

    /// From now on a closed pipe only loses the output, so that the exit code still gives a verdict.
    pub fn outlive_reader(&mut self) {
        self.buffer.get_mut().outlives_reader = true;
    }

    /// Whether a write failed on a closed pipe, whichever library's error it then became.
    pub fn reader_left(&self) -> bool {
        self.buffer.get_ref().closed
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

#[derive(Debug)]
struct Pipe {
    stdout: StdoutLock<'static>,
    closed: bool,
    outlives_reader: bool,
}

impl Pipe {
    fn watch<T>(&mut self, result: io::Result<T>, if_lost: T) -> io::Result<T> {
        self.closed |=
            result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.closed && self.outlives_reader { Ok(if_lost) } else { result }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.stdout.write(bytes);
        self.watch(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.watch(result, ())
    }
}
