use std::path::PathBuf;

use console::style;
use ddz::api::verify::{Reply, Request};
use ddz::solve::Bounds;
use ddz::text::Fault;
use ddz::{Budget, say};

use crate::error::Status;
use crate::language::said;
use crate::printer::{Printer, json_line, print};
use crate::{board, input, options};

const EXAMPLES: &str = "\
Examples:
  ddz solve 3445559JQK 346668TJQKBR --proof level.json
  ddz verify level.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Check a proof against every defence, with the rules engine alone",
    "只用规则引擎，对照每种防守检验一份证明"))]
pub struct Args {
    #[arg(help = say!(
        "A file that `ddz solve --proof` wrote (`-` is standard input)",
        "`ddz solve --proof` 写出的文件（`-` 是标准输入）"))]
    file: PathBuf,
    #[arg(long, help = say!("Print one JSON object", "输出一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    printer: Printer,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let request = Request { read: Some(input::proof(&self.file)?), proof: None };
        let reply = options::engine(self.printer).run(request, &Budget::unlimited())?;
        let printed = print(if self.json { json_line(&reply) } else { self.text(&reply) });
        match reply.found {
            None => printed.map(|()| Status::Answered),
            // A closed pipe ends with status 0, which must never stand for a bad proof.
            Some(_) => Ok(Status::ProofRejected),
        }
    }

    fn text(&self, Reply { proof, found, .. }: &Reply) -> String {
        let (start, mover) = (proof.start(), board::seat(proof.start().turn()));
        let claim = say!(
            "Claim: with {mover} to move, {claim}\n",
            "结论: {mover} 先出，{claim}\n",
            claim = board::win_for(proof.winner(), start)
        );
        let value =
            proof.value().map(|least| board::value(proof.goal(), Bounds { least, most: least }));
        let claim = value.into_iter().fold(claim, |claim, value| claim + value + "\n");
        let (word, detail) = match found {
            Some(rejection) => {
                (style(said(say!("Rejected", "验证失败"))).red(), format!(" {}", said(rejection)))
            }
            None => {
                let size = board::positions(proof.positions());
                let detail = say!(
                    ": every defence is answered ({size})",
                    ": 每种防守都有应对 ({size})",
                    size
                );
                (style(said(say!("Verified", "验证通过"))).green(), said(detail))
            }
        };
        format!("{}{}{}{detail}\n", board::position(self.printer, start), said(claim), word.bold())
    }
}
