//! What people call the seats and the other parts of a position. Each entry is a list of keys
//! (see `name_key`) with spaces between them.

use crate::game::Side;

/// Where a seat is, seen from the writer's or from the landlord's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Me,
    Partner,
    Opponent,
    Next,
    Previous,
    AfterLandlord,
    BeforeLandlord,
}

/// One part of a seat's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Side(Side),
    Relation(Relation),
    Ordinal(u8),
    /// Some seat, not saying which.
    Seat,
    /// Some seat's cards.
    Hand,
    /// The seat is the one to move.
    Leads,
    Filler,
}

pub const SEAT_WORDS: [(&str, Word); 17] = [
    ("地主 庄家 landlord landlords lord dizhu", Word::Side(Side::Landlord)),
    ("农民 农 平民 闲家 peasant peasants farmer farmers nongmin", Word::Side(Side::Peasants)),
    (
        "我 我方 我们 自己 己方 本方 本家 自家 本人 你 me my mine self own you your yours our ours",
        Word::Relation(Relation::Me),
    ),
    ("队友 同伴 搭档 盟友 partner partners teammate ally", Word::Relation(Relation::Partner)),
    (
        "对方 对手 敌方 敌人 对面 电脑 机器人 人机 后手 后出 opponent opponents opp enemy rival their \
         theirs computer cpu bot ai",
        Word::Relation(Relation::Opponent),
    ),
    ("下家 下手 next down", Word::Relation(Relation::Next)),
    ("上家 上手 previous prev up", Word::Relation(Relation::Previous)),
    (
        "地主下家 地主的下家 地主下 跑家 landlorddown landlordnext",
        Word::Relation(Relation::AfterLandlord),
    ),
    (
        "地主上家 地主的上家 地主上 顶家 门板 landlordup landlordprev landlordprevious",
        Word::Relation(Relation::BeforeLandlord),
    ),
    ("0 零", Word::Ordinal(0)),
    ("1 一 ① 甲 a i one first 1st", Word::Ordinal(1)),
    ("2 二 ② 乙 b ii two second 2nd", Word::Ordinal(2)),
    ("3 三 ③ 丙 c iii three third 3rd", Word::Ordinal(3)),
    ("座位 座 玩家 家 方 位 选手 seat player p", Word::Seat),
    ("手牌 牌 牌组 牌面 持牌 hand hands card cards handcards holding", Word::Hand),
    ("先 先手 先出 先出牌 先走 首出 leads tomove onlead toplay movesfirst playsfirst", Word::Leads),
    (
        "的 第 号 剩余 剩下 剩 初始 当前 起始 手中 手里 有 是 the of remaining initial current has holds",
        Word::Filler,
    ),
];

/// Notes that stand for a longer name: `农民（上）`.
pub const SHORT_NOTES: [(&str, &str); 2] = [("上", "上家"), ("下", "下家")];

/// Notes that place a seat on a screen, which says nothing sure about the order of play.
pub const SCREEN_SIDES: &str = "左 右 左边 右边 左侧 右侧 左家 右家 left right";

/// Names for the seat to move.
pub const TURN: &str = "轮到 轮到谁 该谁 该谁出 该谁出牌 轮到谁出牌 谁先出 谁先出牌 谁先手 谁先 先手 先手方 先手玩家 \
    先出 先出方 先出牌 先出牌方 首出 首家 行动方 当前玩家 当前座位 当前出牌方 出牌权 牌权 turn whoseturn whostarts starts tomove toplay \
    toact mover onlead lead leader leads first firstplayer firstmover firsttoplay starter currentplayer \
    nextplayer sidetomove playertomove actingplayer actingplayerposition";

/// Names for the play to beat.
pub const TABLE: &str = "桌面 桌面牌 桌面的牌 桌面上的牌 桌上 桌上的牌 桌上牌 台面 台面牌 场上 场上的牌 上家出牌 上家出的牌 上家的出牌 \
    上家出 上家已出 对方出牌 对方出的牌 对手出牌 对手出的牌 上一手 上一手牌 上一手出牌 上手牌 上次出牌 上轮出牌 最后出牌 当前出牌 要压的牌 \
    待压牌 需要压的牌 table tablecards tableplay tablespelled ontable onthetable tobeat playtobeat lastplay lastmove \
    lastplayed lastcards lasthand previousplay previousmove prevplay prevmove currentplay rivalmove";

/// Names for the seat that made the play to beat.
pub const TABLE_BY: &str = "出牌者 出牌人 谁出的 谁出的牌 上一手出牌者 上一手玩家 桌面出牌者 桌面来自 tableby playedby \
    lastplayer lastplayby lastmoveby lastpid tableowner tableseat tablefrom";

/// What stands for nothing, besides a pass and mere punctuation.
pub const NOTHING: &str = "无 没有 空 无牌 暂无 none null nil nan na empty";

/// Words before and after the number of a level or a row.
pub const BEFORE_NUMBER: [&str; 17] = [
    "#", "第", "关卡", "残局", "题目", "题", "编号", "序号", "level", "puzzle", "case", "game",
    "deal", "no.", "no", "id", "problem",
];
pub const AFTER_NUMBER: [char; 5] = ['关', '题', '局', '副', '组'];
