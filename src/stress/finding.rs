//! What a program did, and what is wrong with it.

use super::{Answer, Case, Contest};
use crate::cards::quote;
use crate::{problem, say};

/// One run of a program on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    output: String,
    failure: Option<Failure>,
}

impl Run {
    /// It wrote `output`, and ended as it should.
    pub fn finished(output: String) -> Run {
        Run { output, failure: None }
    }

    /// It wrote `output`, and then crashed or had to be ended.
    pub fn failed(output: String, failure: Failure) -> Run {
        Run { output, failure: Some(failure) }
    }

    /// The first fault in this run on `cases`. As on a judge, spacing does not matter.
    pub(super) fn judge(
        self,
        contest: Contest,
        cases: &[Case],
        answers: &[Answer],
    ) -> Option<Finding> {
        let words: Vec<&str> =
            self.output.trim_start_matches('\u{feff}').split_whitespace().collect();
        let size = contest.answer_words();
        let given = |index: usize| words.get(index * size..(index + 1) * size);
        let got = |index| given(index).and_then(|words| contest.read_answer(words));
        let first_bad = (0..cases.len()).find(|&index| got(index) != Some(answers[index].value));
        let index = first_bad.unwrap_or(cases.len() - 1);
        let rest = || {
            quote(&words.iter().skip(index * size).take(20).copied().collect::<Vec<_>>().join(" "))
        };
        let fault = match self.failure {
            // Too many words are the better explanation, since they shift every answer.
            _ if words.len() > cases.len() * size => Failure::Unreadable(rest()),
            _ if first_bad.is_some() && got(index).is_some() => Failure::Wrong,
            Some(failure) => failure,
            None if first_bad.is_some() => Failure::Unreadable(rest()),
            None => return None,
        };
        // Any case may have caused what only the last one shows.
        let suspect =
            if matches!(fault, Failure::Unreadable(_)) || first_bad.is_none() { 0 } else { index };
        let (cases, expected, got) = (cases.to_vec(), answers[index].clone(), got(index));
        Some(Finding { contest, cases, index, suspect, fault, expected, got })
    }
}

problem! {
    /// How a program failed.
    #[derive(Clone, PartialEq, Eq)]
    pub enum Failure {
        Wrong => "wrong-answer", say!("Wrong answer", "答案错误");
        Crashed(status: String) => "crashed",
            say!("The program crashed ({status})", "程序崩溃（{status}）");
        TimedOut => "timed-out", say!("The program timed out, and was ended", "程序超时，已被终止");
        /// It wrote this, which may be nothing, in place of an answer.
        Unreadable(text: String) => "unreadable", match text.is_empty() {
            true => say!("Unreadable output: there is no answer", "输出无法识别：没有答案"),
            false => say!("Unreadable output: `{text}`", "输出无法识别：“{text}”"),
        };
    }
}

/// An input that a program fails on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    pub(super) contest: Contest,
    /// The cases of the input. There are several only if the program passes each of them alone.
    pub cases: Vec<Case>,
    /// Which of them it fails on.
    pub index: usize,
    /// The first that may be to blame.
    pub(super) suspect: usize,
    /// How it fails.
    pub fault: Failure,
    /// The right answer to that case.
    pub expected: Answer,
    /// The program's answer to it, if it gave one.
    pub got: Option<i32>,
}

impl Finding {
    /// The case that the program fails on.
    pub fn case(&self) -> &Case {
        &self.cases[self.index]
    }

    /// The input, in the judge's format.
    pub fn input(&self) -> String {
        self.contest.input(&self.cases)
    }
}
