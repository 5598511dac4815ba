//! What a typed line asks for. No command is a word that could also be cards: `q` is a queen.

use ddz::text::{Fault, Phrase};
use ddz::{Move, Notation, Position, say, split_moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// An empty line.
    Accept,
    /// Anything that is not a command.
    Play(&'a str),
    /// One of the readings that have just been listed, from 1.
    Choose(usize),
    Undo,
    Redo,
    Goto(&'a str),
    Restart,
    History,
    Moves,
    Why(&'a str),
    Hint,
    Line,
    Tree(&'a str),
    Practice,
    Rules,
    Seat(&'a str),
    Lead(&'a str),
    Next(&'a str),
    Save(&'a str),
    Load(&'a str),
    Help,
    Quit,
}

type Make = fn(&str) -> Request<'_>;

const WITH_ARGUMENTS: [(&[&str], Make); 8] = [
    (&["why", "为什么"], |cards| Request::Why(cards)),
    (&["goto", "跳到"], |turn| Request::Goto(turn)),
    (&["tree", "策略"], |depth| Request::Tree(depth)),
    (&["seat", "我是", "座位"], |seat| Request::Seat(seat)),
    (&["lead", "先出"], |seat| Request::Lead(seat)),
    (&["next", "new", "下一关", "下一局", "新局"], |hands| Request::Next(hands)),
    (&["save", "保存"], |file| Request::Save(file)),
    (&["load", "读取", "载入"], |record| Request::Load(record)),
];

impl<'a> Request<'a> {
    pub fn parse(line: &'a str) -> Request<'a> {
        let line = line.trim();
        if line.is_empty() {
            return Request::Accept;
        }
        let line = line.trim_end_matches(['?', '？']);
        if let Some(request) =
            WITH_ARGUMENTS.iter().find_map(|(names, make)| argument(line, names).map(make))
        {
            return request;
        } else if let Some(Ok(number)) = line.strip_prefix(['#', '＃']).map(|it| it.trim().parse())
        {
            return Request::Choose(number);
        } else if let Some(seat) = line.strip_suffix("先出") {
            return Request::Lead(seat.trim());
        }
        match line.to_ascii_lowercase().as_str() {
            "undo" | "u" | "back" | "悔棋" | "悔牌" | "撤销" => Request::Undo,
            "redo" | "重做" => Request::Redo,
            "restart" | "重来" => Request::Restart,
            "history" | "记录" => Request::History,
            "moves" | "m" | "all" | "出法" => Request::Moves,
            "hint" | "提示" => Request::Hint,
            "line" | "示例" => Request::Line,
            "practice" | "practise" | "练习" => Request::Practice,
            "rules" | "规则" => Request::Rules,
            "help" | "h" | "" | "帮助" => Request::Help,
            "quit" | "exit" | "退出" => Request::Quit,
            _ => Request::Play(line),
        }
    }
}

/// What follows one of a command's names. Chinese is typed with no space there: `为什么33`.
fn argument<'a>(line: &'a str, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| {
        let (word, rest) = line.split_at_checked(name.len())?;
        word.eq_ignore_ascii_case(name).then(|| rest.trim())
    })
}

/// The moves in `text`, which are all legal. A line that is one legal move is that move.
pub fn moves(start: &Position, text: &str, notation: Notation) -> Result<Vec<Move>, Fault> {
    let as_one = match start.parse_move_in(text, notation) {
        Ok(chosen) => return Ok(vec![chosen]),
        Err(cause) => Fault::from(cause),
    };
    // The mover's own cards are more likely one mistyped play, unless commas part them.
    let all_held =
        notation.parse(text).is_ok_and(|cards| start.hands()[start.turn()].contains(cards));
    let pieces = split_moves(text.trim_end_matches([',', '，']));
    if pieces.len() < 2 || all_held && pieces == Vec::from_iter(text.split_whitespace()) {
        return Err(as_one);
    }
    let (mut position, mut moves) = (*start, Vec::new());
    for (piece, number) in pieces.into_iter().zip(1..) {
        let chosen =
            position.parse_move_in(if piece.is_empty() { "pass" } else { piece }, notation);
        match chosen.and_then(|chosen| position.play(chosen).map(|()| chosen)) {
            Ok(chosen) => moves.push(chosen),
            Err(_) if all_held || moves.is_empty() && notation.parse(text).is_ok() => {
                return Err(as_one);
            }
            Err(cause) => {
                let place = say!("move {number}", "第 {number} 手");
                return Err(Fault::from(cause).at(place));
            }
        }
    }
    Ok(moves)
}

pub fn help() -> Phrase {
    say!(
        "  CARDS        play them for the seat to move: 44555, 10 J Q K A, BR
  MOVE, MOVE   several moves in turn: 33, QQ, pass
  pass, p      pass (过, 不出 and 要不起 work too)
  Enter        play the move that the prompt shows in brackets
  undo, redo   take a move back, or replay it
  moves        every legal move, marked as winning or losing, with its value under --goal
  why CARDS    how that move is refuted; alone, the move that let your win go
  hint         the best move for the seat to move
  line         one way for the game to go on
  tree DEPTH   the winning side's strategy for that many turns
  history      the turns so far; goto N goes to just after turn N
  restart      go back to the start
  practice     let ddz play the other side, or stop that
  rules        the rules in force
  seat SEAT    take that seat: seat peasant
  lead SEAT    start again with that seat on lead
  next         start the next level; its hands may follow: next 3KK2 4AA
  save FILE    write the game's record; alone, show it as one line
  load FILE    go on from a record
  quit         leave
",
        "  牌           替当前一方出牌: 44555、10 J Q K A、王炸
  牌，牌       一次输入几手: 33，QQ，过
  过、p        不出（也可以输入 不出、要不起、pass）
  回车         出提示符方括号里的牌
  悔棋、重做   撤回一步或恢复一步（undo、redo）
  出法         列出所有出法及胜负，有 --goal 时还有各自的值（moves）
  为什么 牌    这样出为什么会输；不带牌则解释丢掉胜局的那一步（why）
  提示         当前一方的最佳出法（hint）
  示例         一种后续对局（line）
  策略 步数    胜方接下来几步的策略（tree）
  记录         到目前为止的每一步；跳到 N 回到第 N 步之后（history、goto）
  重来         回到开局（restart）
  练习         让 ddz 替对方出牌，再输入一次则关闭（practice）
  规则         查看当前规则（rules）
  我是 农民    换到这个座位（seat）
  农民先出     由这个座位先出，重新开始（lead）
  下一关       开始下一关；后面可以直接写手牌: 下一关 3KK2 4AA（next）
  保存 文件    保存牌谱；不带文件则显示成一行（save）
  读取 文件    从牌谱接着打（load）
  退出         离开（quit）
"
    )
}
