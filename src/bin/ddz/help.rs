//! Help and usage errors in Chinese. Our own help is a `say!` beside each option; the words that
//! clap adds are translated here.

use std::error::Error as _;
use std::num::ParseIntError;
use std::str::FromStr;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use ddz::text::{Fault, Lang};

use crate::error::{self, Status};
use crate::language;
use crate::printer::print;

/// Headings and the like, as they stand in English help.
const FIXED_WORDS: &[(&str, &str)] = &[
    ("Usage:", "用法:"),
    ("Commands:", "命令:"),
    ("Arguments:", "参数:"),
    ("Options:", "选项:"),
    ("Examples:", "示例:"),
    ("Position:", "局面:"),
    ("A game joined midway:", "中途加入的牌局:"),
    ("Player:", "出牌程序:"),
    ("Rules:", "规则:"),
    ("Limits:", "限制:"),
    ("Input and output:", "输入与输出:"),
    ("Possible values:", "可选值:"),
    ("[OPTIONS]", "[选项]"),
    ("[default:", "[默认:"),
    ("[possible values:", "[可选值:"),
    ("[aliases:", "[别名:"),
    ("Print this message or the help of the given subcommand(s)", "显示本帮助，或某个命令的帮助"),
    ("Print help", "显示帮助"),
    (" (see more with '--help')", "（--help 更详细）"),
    (" (see a summary with '-h')", "（-h 更简短）"),
    ("Print version", "显示版本"),
];

/// A `value_parser` whose error is in the user's language: `value_parser = help::parsed::<T>`.
pub fn parsed<T: FromStr<Err: Into<Fault>>>(text: &str) -> Result<T, Fault> {
    text.parse().map_err(Into::into)
}

/// The arguments, or else how the process ends after showing help or a usage error.
pub fn parse<P: Parser>() -> Result<P, Status> {
    if language::for_people() != Lang::Chinese {
        return Ok(P::parse());
    }
    // Lines wrap at spaces, which fall badly in Chinese.
    let matches = P::command().term_width(0).try_get_matches();
    matches.and_then(|matches| P::from_arg_matches(&matches)).map_err(|error| {
        let help = || translate(&error.render().to_string());
        let refuse = |words: String| error::report(&Fault::new("usage", words));
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
                print(help()).map_or_else(|fault| error::report(&fault), |()| Status::Answered)
            }
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                refuse(format!("缺少命令\n\n{}", help().trim_end()))
            }
            _ => refuse(usage_error(&error)),
        }
    })
}

fn translate(text: &str) -> String {
    FIXED_WORDS
        .iter()
        .fold(text.to_owned(), |text, (english, chinese)| text.replace(english, chinese))
}

fn usage_error(error: &clap::Error) -> String {
    let get = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (arg, value) = (get(ContextKind::InvalidArg), get(ContextKind::InvalidValue));
    let mut text = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => format!("{arg} 需要一个值"),
        ErrorKind::InvalidValue => format!("{arg} 不能是“{value}”"),
        ErrorKind::ValueValidation => format!("{arg} 不能是“{value}”：{}", cause(error)),
        ErrorKind::UnknownArgument => format!("无法识别参数“{arg}”"),
        ErrorKind::InvalidSubcommand => {
            format!("没有“{}”这个命令", get(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => "缺少命令".to_owned(),
        ErrorKind::MissingRequiredArgument => format!("缺少必需的参数：{arg}"),
        ErrorKind::ArgumentConflict => match get(ContextKind::PriorArg) {
            prior if prior == arg => format!("{arg} 只能用一次"),
            prior => format!("{arg} 不能与 {prior} 同时使用"),
        },
        ErrorKind::TooManyValues => format!("{arg} 多了一个值“{value}”"),
        ErrorKind::InvalidUtf8 => "参数不是有效的 UTF-8 文本".to_owned(),
        _ => format!("参数 {arg} 的用法不对"),
    };
    for (kind, label) in [
        (ContextKind::ValidValue, "\n  可选值: "),
        (ContextKind::SuggestedArg, "\n  也许你想用: "),
        (ContextKind::SuggestedSubcommand, "\n  也许你想用: "),
        (ContextKind::SuggestedValue, "\n  也许你想用: "),
    ] {
        let detail = get(kind);
        text.extend((!detail.is_empty()).then(|| format!("{label}{detail}")));
    }
    text.extend(error.get(ContextKind::Usage).map(|usage| translate(&format!("\n\n{usage}"))));
    text + "\n\n用 --help 查看帮助。"
}

/// Why a value was refused. Only clap's own parsers of numbers say it in English.
fn cause(error: &clap::Error) -> String {
    let Some(cause) = error.source() else { return "无法识别".to_owned() };
    let text = cause.downcast_ref::<Fault>().map_or_else(|| cause.to_string(), language::said);
    match text.split_once(" is not in ") {
        _ if cause.is::<ParseIntError>() => "请写一个不太大的非负整数".to_owned(),
        Some((_, range)) => {
            format!("范围是 {}", range.replace("..=", " 到 ").replace("..", " 到 "))
        }
        None => text,
    }
}
