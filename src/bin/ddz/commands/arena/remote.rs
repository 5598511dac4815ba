//! One seat's copy of an outside program, which answers a line of JSON with another.

use std::process::Stdio;
use std::time::{Duration, Instant};

use ddz::arena::Failure;
use ddz::text::Phrase;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::outside::{NoAnswer, Process, Program};

/// A deadline much further off cannot be written as an instant.
const LONGEST_WAIT: Duration = Duration::from_secs(u32::MAX as u64);

pub struct Remote {
    program: Program,
    timeout: Duration,
    process: Option<Process>,
}

impl Remote {
    pub fn new(program: Program, timeout: Duration) -> Remote {
        Remote { program, timeout, process: None }
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Starts the program if need be. After a fault it is ended, so that a late answer cannot be
    /// taken for the next.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Value) -> Result<T, Failure> {
        let process = self.process.take().map_or_else(|| self.program.start(Stdio::inherit()), Ok);
        let mut process = process.map_err(|cause| Failure::new(cause.code(), Phrase::of(cause)))?;
        process.send(format!("{request}\n"));
        let line = process.line(self.deadline())?;
        let answer = serde_json::from_str(&line).map_err(|_| NoAnswer::Unreadable(line))?;
        self.process = Some(process);
        Ok(answer)
    }

    /// Ends the program, unless its next line is `wanted`.
    pub fn stop_unless_it_says(&mut self, wanted: &str) {
        let deadline = self.deadline();
        self.process.take_if(|process| process.line(deadline).as_deref() != Ok(wanted));
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.timeout.min(LONGEST_WAIT)
    }

    pub fn stop(&mut self) {
        self.process = None;
    }
}
