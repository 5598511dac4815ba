//! How a command ends, and the faults that only a command can have.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use console::style;
use ddz::say;
use ddz::text::{Fault, Message, Phrase};

use crate::language;

/// The exit status. A batch ends with the greatest status of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// A lost position is an answer too.
    Answered,
    /// `--time` ran out, or the user pressed Ctrl-C.
    OutOfBudget,
    ProofRejected,
    BadInput,
}

impl Status {
    pub const fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::ProofRejected => 1,
            Status::BadInput => 2,
            Status::OutOfBudget => 3,
        }
    }
}

/// Options that do not go together, or the like.
pub fn usage(words: Phrase) -> Fault {
    Fault::new("usage", words)
}

/// Bad input at `place`: the name of an option or a file, or a line.
pub fn at(place: impl Message, cause: impl Into<Fault>) -> Fault {
    cause.into().at(place)
}

pub fn reading(path: &Path, cause: io::Error) -> Fault {
    io(say!("cannot read {path}", "无法读取 {path}", path = path.display()), &cause)
}

pub fn writing(path: &Path, cause: io::Error) -> Fault {
    io(say!("cannot write {path}", "无法写入 {path}", path = path.display()), &cause)
}

/// A failed write to standard output.
pub fn output(cause: io::Error) -> Fault {
    let fault = io(say!("cannot write the output", "无法写出结果"), &cause);
    if cause.kind() == ErrorKind::BrokenPipe { Fault::new("closed-pipe", fault) } else { fault }
}

/// What failed, and the system's reason.
pub fn io(what: Phrase, cause: &io::Error) -> Fault {
    let reason = match cause.kind() {
        ErrorKind::NotFound => say!("{cause}", "文件或目录不存在"),
        ErrorKind::PermissionDenied => say!("{cause}", "没有权限"),
        ErrorKind::IsADirectory => say!("{cause}", "这是一个目录"),
        ErrorKind::StorageFull => say!("{cause}", "磁盘已满"),
        ErrorKind::ReadOnlyFilesystem => say!("{cause}", "文件系统是只读的"),
        _ => cause.to_string().phrase(),
    };
    Fault::new("io", reason).at(what)
}

/// Tells the user, and gives the status that `fault` stands for.
pub fn report(fault: &Fault) -> Status {
    // That the reader of a pipe has had enough is nothing wrong.
    if fault.code() == "closed-pipe" {
        return Status::Answered;
    }
    tell(style(language::said(say!("error:", "错误:"))).red(), fault);
    if fault.code() == "out-of-budget" { Status::OutOfBudget } else { Status::BadInput }
}

/// Writes a warning to standard error.
pub fn warn(message: impl Message) {
    tell(style(language::said(say!("warning:", "警告:"))).yellow(), message);
}

fn tell(label: console::StyledObject<String>, message: impl Message) {
    // If this write fails too, nobody is left to tell.
    let _ = writeln!(io::stderr(), "{} {}", label.for_stderr().bold(), language::said(message));
}
