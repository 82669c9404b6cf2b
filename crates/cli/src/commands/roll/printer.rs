//! Rolls and refusals in the form that was asked for.

use std::io::{self, Write};

use evenhand_dice::Reply;
use evenhand_dice::rand_core::Rng;
use evenhand_records::rolls::{Export, Occasion, Refusal, write_text};

use super::Args;
use super::job::{Job, Request};
use crate::commands::Outcome;
use crate::output::{Output, OutputFormat};
use crate::terminal;

pub struct Printer<'a> {
    form: Form<'a>,
    outcome: Outcome,
}

enum Form<'a> {
    Text { out: &'a mut Output, bold: [String; 2] },
    Markdown { out: &'a mut Output, length: usize },
    Totals(&'a mut Output),
    Export { export: Export<&'a mut Output>, occasion: Occasion<'a>, is_lines: bool },
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, out: &'a mut Output) -> io::Result<Self> {
        let occasion = Occasion { at: now(), seed: args.seed.as_deref() };
        let exporting = |export| Form::Export { export, occasion, is_lines: args.jsonl };
        let destination = out.destination();
        let form = match args.format.format() {
            OutputFormat::Json => exporting(Export::json(out)),
            OutputFormat::Csv => exporting(Export::csv(out, destination)?),
            OutputFormat::Text if args.jsonl => exporting(Export::json_lines(out)),
            OutputFormat::Text if args.markdown => Form::Markdown { out, length: args.max_length },
            OutputFormat::Text if args.totals => Form::Totals(out),
            OutputFormat::Text => Form::Text { bold: out.bold_codes(), out },
        };
        Ok(Self { form, outcome: Outcome::Done })
    }

    pub fn answer(&mut self, request: &Request, rng: &mut impl Rng) -> io::Result<()> {
        match (request, &mut self.form) {
            (Request::Job(job), _) => self.throw(job, rng),
            (Request::Message(message), Form::Text { out, .. }) => {
                writeln!(out, "{}", message.roll(rng))
            }
            (Request::Message(message), Form::Markdown { out, length }) => {
                writeln!(out, "{}", message.roll(rng).markdown(*length))
            }
            (Request::Message(message), Form::Totals(_) | Form::Export { .. }) => {
                message.dice().iter().try_for_each(|dice| self.throw(&Job::of(dice), rng))
            }
            (Request::Played(reply), _) => self.write_reply(reply),
        }
    }

    fn write_reply(&mut self, reply: &Reply) -> io::Result<()> {
        match &mut self.form {
            Form::Text { out, .. } => writeln!(out, "{reply}"),
            Form::Markdown { out, length } => writeln!(out, "{}", reply.markdown(*length)),
            Form::Totals(out) => reply.rolls().try_for_each(|it| writeln!(out, "{}", it.total())),
            Form::Export { export, occasion, .. } => {
                let (mut rolls, occasion) =
                    (reply.rolls().peekable(), Occasion { at: now(), ..*occasion });
                while let Some(size) = rolls.peek().map(|first| first.dice().times() as usize) {
                    export.write(occasion, Vec::from_iter(rolls.by_ref().take(size)))?;
                }
                Ok(())
            }
        }
    }

    fn throw(&mut self, job: &Job, rng: &mut impl Rng) -> io::Result<()> {
        match &mut self.form {
            Form::Text { out, bold: [open, close] } => {
                write_text(out, job.rolls(rng), [open, close])
            }
            Form::Markdown { out, length }
                if job.hold.is_none() && job.times == job.dice.times() =>
            {
                writeln!(out, "{}", job.dice.roll_set(rng).markdown(*length))
            }
            // There may be more of these rolls than a set could keep.
            Form::Markdown { out, length } => {
                job.rolls(rng).try_for_each(|roll| writeln!(out, "{}", roll.markdown(*length)))
            }
            Form::Totals(out) => job.totals(rng).try_for_each(|total| {
                out.write_all(itoa::Buffer::new().format(total).as_bytes())?;
                out.write_all(b"\n")
            }),
            Form::Export { export, occasion, is_lines } => {
                // A program may keep one pipe open for days, so each line has its own time.
                let at = if *is_lines { now() } else { occasion.at };
                export.write(Occasion { at, ..*occasion }, job.rolls(rng))
            }
        }
    }

    /// Tells of an input that was refused: an argument, or this line of standard input.
    pub fn refuse(&mut self, refusal: &Refusal, line: Option<u64>) -> io::Result<()> {
        self.outcome = Outcome::Refused;
        if let Form::Export { export, is_lines, .. } = &mut self.form {
            export.refuse(refusal);
            // A program that reads only the answers would let standard error fill up, and block us.
            if *is_lines {
                return Ok(());
            }
        }
        self.flush()?;
        match line {
            Some(line) => terminal::note(format_args!("line {line}: {refusal}")),
            None => terminal::note(refusal),
        }
        Ok(())
    }

    pub fn end_input(&mut self) -> io::Result<()> {
        match &mut self.form {
            Form::Export { export, .. } => export.end_line(),
            Form::Text { .. } | Form::Markdown { .. } | Form::Totals(_) => Ok(()),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.form {
            Form::Export { export, .. } => export.flush(),
            Form::Text { out, .. } | Form::Markdown { out, .. } | Form::Totals(out) => out.flush(),
        }
    }

    pub fn finish(self) -> io::Result<Outcome> {
        if let Form::Export { export, .. } = self.form {
            export.finish()?;
        }
        Ok(self.outcome)
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
