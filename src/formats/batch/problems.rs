//! What can be wrong with a batch file or one of its rows, and what is only doubtful.

use super::columns::MOST_COLUMNS;
use crate::formats::json::ITEM_LIMIT;
use crate::formats::{TextError, WrittenError};
use crate::text::Phrase;
use crate::{problem, say};

problem! {
    /// Why a batch file, or the rows under one of its headers, cannot be read at all.
    pub enum BatchError {
        Text(#[from] cause: TextError) => cause.code(), cause;
        NoHandColumn(line: u64) => "no-hand-column", say!(
            "line {line} looks like a header, but names no column of cards; call it `hand`, \
             or call them `seat0`, `seat1` and `seat2`, or use `--column seat0=NAME`",
            "第 {line} 行像是表头，但看不出哪几列是手牌；请把它们叫作“手牌”，或“地主”“下家”“上家”，\
             或用 `--column 地主=列名` 说明");
        SameColumn(first: String, second: String) => "same-column", say!(
            "the columns `{first}` and `{second}` mean the same; rename one, or use \
             `--column ROLE=NAME`",
            "“{first}”和“{second}”两列的意思相同；请改掉一个列名，或用 `--column 用途=列名` 说明");
        UnplacedColumn(name: String) => "unplaced-column", say!(
            "the column `{name}` looks like part of the position, but ddz cannot tell which; ",
            "“{name}”列像是局面的一部分，但看不出是哪一部分；") + settle(name);
        Seating(cause: WrittenError) => cause.code(), say!(
            "{cause}, or use `--column seat0=NAME`",
            "{cause}，或用 `--column 地主=列名` 说明", cause);
        TooManyColumns(line: u64) => "too-many-columns", say!(
            "the header on line {line} has more columns than the limit of {MOST_COLUMNS}",
            "第 {line} 行的表头超过了 {MOST_COLUMNS} 列的上限");
        NoSuchColumn(name: String) => "no-such-column", say!(
            "--column names `{name}`, but no header with a column of cards has that name",
            "--column 给出了“{name}”，但找不到既有手牌列又有这一列的表头");
        NotARole(text: String) => "not-a-role",
            say!("`{text}` is not ROLE=NAME; ", "“{text}”不是“用途=列名”；") + roles();
        Title(line: u64, cause: WrittenError) => cause.code(),
            say!("line {line}: {cause}", "第 {line} 行：{cause}", cause);
        NoipInput => "noip-input", say!(
            "this looks like an input of NOIP 2015; give it to `ddz judge noip`",
            "这像是 NOIP 2015 的输入文件；请改用 `ddz judge noip`");
    }
}

problem! {
    /// What is wrong with a row, apart from its position.
    pub enum RowError {
        OpenQuote(line: u64) => "open-quote", say!(
            "a quotation mark opens a cell that is still not closed on line {line}",
            "有一个引号到第 {line} 行还没有闭合");
        ExtraCells(count: usize) => "extra-cells", say!(
            "there are more cells than the header's {count}; put quotes round cards that have commas",
            "这一行比表头的 {count} 列还多；带逗号的手牌请用引号括起来");
        Stray(name: String, cell: String) => "unplaced-column", say!(
            "`{name}` holds `{cell}`, which could change the answer, but ddz does not know that name; ",
            "“{name}”里的“{cell}”可能影响结果，但看不出这一列的用途；") + settle(name);
        OneHand => "one-hand", say!(
            "found only one hand; put a tab or `/` between hands",
            "只找到一家的手牌；各家之间请用制表符或 `/` 分开");
        NotJson(line: u64, column: usize) => "not-json", say!(
            "this is not valid JSON: see line {line}, column {column}",
            "这不是有效的 JSON：请看第 {line} 行第 {column} 列");
        ItemTooLong => "line-too-long", say!(
            "the JSON value is longer than the limit of {mib} MiB; write a list of objects, or one on each line",
            "这个 JSON 值超过了 {mib} MiB 的上限；请写成对象的列表，或每行一个对象", mib = ITEM_LIMIT >> 20);
        NoHandKey => "no-hand-column", say!(
            "the object has no hands; ddz reads {{\"hands\": [\"3KK2\", \"4AA\"]}}, or a key for each \
             seat, such as `landlord`; for other keys use `--column seat0=NAME`",
            "这个对象里没有手牌；可以写成 {{\"hands\": [\"3KK2\", \"4AA\"]}}，或每家一个键，如“地主”；\
             其他键名请用 `--column 地主=键名` 说明");
    }
}

problem! {
    /// Something that was read in the likelier of two ways.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub enum Concern {
        CommentedRow => "commented-row", say!(
            "this row is skipped as a comment; if `#` is part of its id, put no space after it",
            "这一行被当作注释跳过了；如果 # 是编号的一部分，后面不要留空格");
        LateHeader => "late-header", say!(
            "a header comes only here, so the lines above it were read as positions",
            "到这一行才出现表头，上面各行已被当作局面");
        TitleLikeCards => "title-like-cards", say!(
            "this reads as cards, but stands above the header and is skipped as a title",
            "这一行看起来是牌，但在表头之上，被当作标题跳过了");
        Undecodable => "undecodable", say!(
            "some bytes could not be decoded; name the file's encoding with `--encoding`",
            "有些字节无法解码；请用 `--encoding` 指明文件的编码");
    }
}

fn settle(name: &str) -> Phrase {
    say!(
        "pass it on with `--column carry={name}`, or give it another role; ",
        "不需要它就加 `--column carry={name}`（carry 即“忽略”），否则请指明别的用途；"
    ) + roles()
}

fn roles() -> Phrase {
    say!(
        "the roles are hand, seat0, seat1, seat2, turn, table, table_by, handicap, wild, rules, allow, \
         ban, answer, winning and carry",
        "用途可以是 手牌、地主、下家、上家、轮到、桌面、出牌者、让牌、癞子、规则、允许、禁止、答案、所有解 或 忽略"
    )
}
