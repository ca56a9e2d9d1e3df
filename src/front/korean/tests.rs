use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::json;

use super::template::entries;
use super::*;
use crate::fix::Editable;
use crate::front::fix::{graph_message, message, with_progress};
use crate::front::read_part;
use crate::testing::{Mix, Rng, any_three_rules, full_of, random_level};
use crate::{EditAction, Error, Fix, Legend, Level, Limits, Map, Puzzle, Questions, Reader, Route};

/// A string in Rust, as the first group.
const LITERAL: &str = r#""((?:\\.|[^"\\])*)""#;

fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(path) } else { vec![path] }).collect()
}

/// The code that makes messages, without its comments.
fn source(left_out: &[&str]) -> String {
    let mut code = String::new();
    for path in [files("src"), files("web/src")].concat() {
        let inside = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().to_string_lossy();
        if !["test", "korean"].iter().chain(left_out).any(|word| inside.contains(word)) {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
            code.extend(lines.flat_map(|line| [line, "\n"]));
        }
    }
    code.replace("\\\n", "")
}

fn unescaped(code: &str) -> String {
    let escapes = [("\\\"", "\""), ("\\n", "\n"), ("\\\\", "\\"), ("{{", "{"), ("}}", "}")];
    escapes.iter().fold(code.to_owned(), |text, (escape, meant)| text.replace(escape, meant))
}

#[test]
fn every_template_is_still_in_the_source() {
    let (source, cut) = (source(&[]), Regex::new(r"\{[s#w*]?\}|\|").unwrap());
    let strings = source.lines().filter_map(|line| line.get(line.find(['"', '`', '<'])?..));
    let source = unescaped(&String::from_iter(BTreeSet::from_iter(strings)));
    let pieces = BTreeSet::from_iter(entries().flat_map(|entry| cut.split(entry.0)).map(str::trim));
    let gone = Vec::from_iter(pieces.iter().filter(|piece| !source.contains(*piece)));
    assert!(gone.is_empty(), "reword these in catalogue.txt: {gone:#?}");
}

#[test]
fn every_error_in_the_source_has_a_template() {
    let makers =
        r"(?:Error::new|Diagnostic::error|error|help|note|fault)\((?:\w+, )?\s*(?:format!\(\s*)?";
    let (source, message) = (source(&["judge"]), Regex::new(&[makers, LITERAL].concat()).unwrap());
    let catalogue = String::from_iter(entries().map(|entry| entry.0.replace('|', "")));
    // What is quoted or put in may be a placeholder, so only the words between are sought.
    let cut = Regex::new(r#"\{[^}]*\}|`[^`]*`|"[^"]*"|\[[^\]]*\]|[,:;]"#).unwrap();
    let (mut count, mut missing) = (0, Vec::new());
    for text in message.captures_iter(&source).map(|found| unescaped(&found[1])) {
        count += 1;
        if cut.split(&text).any(|piece| !catalogue.contains(piece.trim().trim_end_matches('s'))) {
            missing.push(text);
        }
    }
    assert!(count > 200 && missing.is_empty(), "add these to catalogue.txt: {missing:#?}");
}

#[test]
fn both_sides_of_a_template_have_the_same_placeholders() {
    let (placeholder, number) =
        (Regex::new(r"\{[s#w*]?\}").unwrap(), Regex::new(r"\{(\d)\}").unwrap());
    let (ending, mut seen) = (Regex::new(r"\{\S").unwrap(), BTreeSet::new());
    for (english, korean) in entries() {
        let mut numbers: Vec<usize> =
            number.captures_iter(korean).map(|found| found[1].parse().unwrap()).collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(1..=placeholder.find_iter(english).count()), "{english}");
        assert!(!ending.is_match(&grammar::fill(korean, |_| "합니다")), "{english}");
        assert!(seen.insert(english.replace('|', "")), "{english} is there twice");
    }
    let lines = include_str!("catalogue.txt").lines();
    assert_eq!(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).count(), seen.len());
}

#[test]
fn parts_are_reordered_and_joined_as_korean_has_them() {
    for (english, wanted) in [
        (
            r#"move 4 (L) slides and pushes a crate, and then the exit lies past a pit that no play gets by"#,
            "4번째 이동(L)에서 미끄러지고 상자를 밀고 나면 출구가 어떻게 해도 지나갈 수 없는 구덩이 너머에 있습니다",
        ),
        (
            r#"Remove the door "a" at 2:5, then open the wall at the marked cell."#,
            r#"2:5의 "a" 문을 없애고 이어서 표시된 칸의 벽을 틉니다."#,
        ),
        (r#"key "the \" exit" opens no door"#, r#""the \" exit" 열쇠로 여는 문이 없습니다"#),
        (
            r#"remove the door "a" at 1:1; won in 2 steps, but key "a" is then pointless"#,
            r#"1:1의 "a" 문을 없앱니다. 그러면 2걸음에 깰 수 있지만 "a" 열쇠는 쓸모가 없어집니다"#,
        ),
        ("`not door` can never hold", "`not door` 조건은 결코 성립하지 않습니다"),
        ("rows and columns are swapped; write `2 3`", "행과 열이 바뀌었습니다. `2 3`으로 적으세요"),
        ("rows and columns are swapped; write `2 7`", "행과 열이 바뀌었습니다. `2 7`로 적으세요"),
        ("×2, 1 wall broken", "×2, 부순 벽 1개"),
        (" (red), through doors ", " (red), 지나는 문 "),
        ("1,200 states in 1 layer", "1개 층에 상태 1,200개"),
    ] {
        assert_eq!(korean(english), wanted);
    }
}

#[test]
fn what_is_not_covered_stays_whole() {
    let lists = [30, 140, 5000].map(|length| "a key and a door, ".repeat(length) + "a dragon");
    let odd = ["", " ", ".", "é.", "\"", "\"a key", "`{s}", "{}", "the exit lies behind a dragon"];
    for english in
        odd.into_iter().chain(lists.iter().map(String::as_str)).chain([&*"[".repeat(9999)])
    {
        assert_eq!(korean(english), english);
    }
    let nested = "a ".repeat(295) + "dragon";
    assert_eq!(korean(&nested), nested);
}

#[test]
fn the_longest_chain_of_causes_is_within_the_bounds() {
    let link = r#"; a key "a" lies behind a gate that stays shut: `b` can no longer hold"#;
    let english = format!(
        "move 9 (R) slides and takes key \"c\" and pushes a crate, and then the exit lies behind \
         a door that needs 2 keys \"a\"{}; key \"b\" lies behind a door that needs key \"d\", and \
         too few are left (moves 1, 2 are tricks); a jump 1 cell higher or a trick would mend it",
        link.repeat(7)
    );
    assert_eq!(korean(&english).matches("더는 열리지 않는 게이트 뒤에 있습니다").count(), 7);
}

#[derive(Default)]
struct Corpus(BTreeSet<String>);

impl Corpus {
    fn error(&mut self, error: &Error) {
        self.0.extend([error.message()].into_iter().chain(error.help()).map(str::to_owned));
        self.0.extend(error.origin().map(ToString::to_string));
    }

    fn level(&mut self, level: &Level, rng: &mut Rng) {
        let (limits, questions) = (&Limits::new(), Questions::new().measures().within(3));
        let report = crate::check_with(level, &questions, limits).unwrap();
        self.0.extend(report.findings.into_iter().map(|finding| finding.message));
        let moves = String::from_iter((0..9).map(|_| rng.pick(&['U', 'D', 'L', 'R'])));
        self.0.extend(crate::verify(level, &moves.parse::<Route>().unwrap()).message);
        if rng.percent(20) {
            self.0.extend(quick_fixes(level).iter().map(|fix| message(fix, None)));
            #[cfg(feature = "draw")]
            {
                use crate::Subject::{Route, SoftLock, Solution};
                let subjects = [Solution, Solution, SoftLock, Route(moves.parse().unwrap())];
                self.page(crate::draw(level, &subjects[rng.below(4)], limits));
            }
        }
    }

    fn graph(&mut self, text: &str, rng: &mut Rng) {
        let (graph, limits) = match Reader::new().read_graph(text.as_bytes()) {
            Ok(graph) => (graph, &Limits::new()),
            Err(error) => return self.error(&error),
        };
        self.0.extend(graph.check(limits).findings.into_iter().map(|finding| finding.message));
        self.0.extend(graph.verify(&[rng.below(3), rng.below(9)]).message);
        self.0.extend(quick_fixes(&graph).iter().map(graph_message));
    }

    fn reading(&mut self, reading: Result<crate::Reading, Error>) {
        match reading {
            Ok(it) => self.0.extend(it.warnings().iter().map(|warning| warning.message.clone())),
            Err(error) => self.error(&error),
        }
    }

    /// Its texts and labels, as its script finds them.
    #[cfg(feature = "draw")]
    fn page(&mut self, picture: Result<crate::Picture, Error>) {
        let page = picture.unwrap().layers(true).render(crate::Format::Html).unwrap();
        let page = String::from_utf8(page).unwrap();
        let (mut inside, label) = (None, Regex::new(r#"(?:aria-label|title)="([^"]*)""#).unwrap());
        for (tag, text) in page.split('<').filter_map(|part| part.split_once('>')) {
            let name = tag.split(' ').next().unwrap();
            if inside.is_none() && ["svg", "script", "style"].contains(&name) {
                inside = Some(format!("/{name}"));
            }
            inside.take_if(|end| end == name);
            if inside.is_none() {
                let text = text.replace("&quot;", "\"").replace("&gt;", ">");
                self.0.insert(text.trim().to_owned());
                self.0.extend(label.captures_iter(tag).map(|found| found[1].to_owned()));
            }
        }
    }

    /// Some placeholders take any text, so a message that changed may still have English in it.
    fn assert_no_english_is_left(&self, least: usize) {
        let is_english =
            |word: &str| ["the", "is", "has", "of", "to", "that", "no"].contains(&word);
        let (mut left, quotes_a_parser) =
            (Vec::new(), Regex::new("is not valid|unpacked").unwrap());
        for english in &self.0 {
            let korean = korean(english);
            let is_untouched =
                korean == *english && tokens(english).any(|it| is_word(it) && it.len() > 1);
            if is_untouched
                || (tokens(&korean).any(is_english) && !quotes_a_parser.is_match(english))
            {
                left.push(korean);
            }
        }
        assert!(left.is_empty(), "{}", left.join("\n"));
        assert!(self.0.len() >= least, "only {} messages", self.0.len());
    }
}

/// Proving that a level has no repair would take most of the time.
fn quick_fixes<L: Editable>(level: &L) -> Vec<Fix<L>> {
    let (limits, mut tried) = (Limits::new(), 0);
    let count = || {
        tried += 1;
        if tried == 60 {
            limits.cancel();
        }
    };
    with_progress(level, EditAction::ALL, &limits, count).fixes
}

#[test]
fn all_that_is_said_of_random_levels_is_covered() {
    let (mut corpus, rng) = (Corpus::default(), &mut Rng::new(1));
    let classic =
        Vec::from_iter(Mix::all().step_by(3).map(|mix| random_level(rng, [3, 5], 3, mix)));
    let full = full_of::crates_and_plates(20).chain(full_of::levers_and_locks(20));
    for level in any_three_rules(300).chain(classic).chain(full).chain(full_of::sliding(10)) {
        corpus.level(&level, rng);
    }
    #[cfg(feature = "draw")]
    corpus.page(crate::draw(
        &"0A1a".parse::<crate::Maze>().unwrap().into(),
        &crate::Subject::Fix,
        &Limits::new(),
    ));
    let legend = "gravity = true\ninherit = true\n\
        jumps = [{ up = 1, across = 1 }, { up = 3, across = 2, needs = 'a' }, { up = 2, across = 3, trick = true }]";
    let side_view = Reader::new().legend(legend.parse().unwrap());
    for _ in 0..80 {
        let mut cells = Vec::from_iter((0..36).map(|_| rng.pick(b"......###")));
        for (&symbol, part) in b"01a".iter().zip(0..) {
            cells[rng.below(12) * 3 + part] = symbol;
        }
        let reading = side_view.read(&Vec::from_iter(cells.chunks(6)).join(&b'\n'));
        corpus.level(reading.unwrap().level(), rng);
    }
    corpus.assert_no_english_is_left(500);
}

#[test]
fn all_that_is_said_of_random_room_graphs_is_covered() {
    let (mut corpus, rng) = (Corpus::default(), &mut Rng::new(2));
    let things = json!([[], {"key": "a"}, {"key": "b"}, {"toggle": "s"}, "deadly"]);
    let locks = json!([[], [], {"door": "a"}, {"door": "b"}, {"gate": "s"}, {"gate": "not a"}]);
    for _ in 0..100 {
        let mut thing = || &things[rng.below(5)];
        let rooms = json!({"0": "start", "1": thing(), "2": thing(), "3": thing(), "4": "exit"});
        let passage = |to: usize| {
            json!({"from": rng.below(to).to_string(), "to": to.min(4).to_string(),
                "is": locks[rng.below(6)], "one_way": rng.percent(25), "trick": rng.percent(15)})
        };
        let passages = Vec::from_iter([1, 2, 3, 4, 4].map(passage));
        let keys = json!({"a": {}, "b": {"consumable": true}});
        let graph =
            json!({"keys": keys, "switches": {"s": {}}, "rooms": rooms, "passages": passages});
        corpus.graph(&graph.to_string(), rng);
    }
    corpus.assert_no_english_is_left(100);
}

#[test]
fn all_that_is_said_of_the_readers_test_inputs_is_covered() {
    let (mut corpus, rng) = (Corpus::default(), &mut Rng::new(3));
    let puzzles = ["boj-2206", "boj-9328", "boj-14442", "hdu-1429", "aoc-2019-18"];
    let puzzles = puzzles.map(|name| Reader::new().puzzle(name.parse::<Puzzle>().unwrap()));
    let readers = [Reader::new(), Reader::new().legend(Legend::sokoban())];
    let literal = Regex::new(&format!(r##"(?s)r#"(.*?)"#|'"'|{LITERAL}"##)).unwrap();
    for path in files("src/read").iter().filter(|path| path.to_string_lossy().contains("tests")) {
        for found in literal.captures_iter(&fs::read_to_string(path).unwrap()) {
            let text = unescaped(found.get(1).or(found.get(2)).map_or("", |it| it.as_str()));
            readers.iter().chain(&puzzles).for_each(|it| corpus.reading(it.read(text.as_bytes())));
            text.parse::<Legend>().err().inspect(|error| corpus.error(error));
            corpus.graph(&text, rng);
        }
    }
    corpus.assert_no_english_is_left(1000);
}

#[test]
fn all_that_is_said_of_maps_with_a_line_missing_is_covered() {
    let (mut corpus, folder) =
        (Corpus::default(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/editors"));
    let each_without_a_line = |text: &str| {
        let lines = Vec::from_iter(text.lines());
        Vec::from_iter(
            (0..lines.len()).map(|at| [&lines[..at], &lines[at + 1..]].concat().join("\n")),
        )
    };
    for (map, legend) in [("keep.tmx", "keep.toml"), ("abbey.ldtk", "abbey.toml")] {
        let [text, legend] =
            [map, legend].map(|it| fs::read_to_string(format!("{folder}/{it}")).unwrap());
        let open = |text: &str| {
            Map::open(map, text.as_bytes(), |it: &str| read_part(&format!("{folder}/{it}")))
        };
        let draft = Legend::draft(&open(&text).unwrap()).unwrap();
        let comments = draft.lines().filter_map(|line| Some(line.split_once("# ")?.1.to_owned()));
        corpus.0.extend(comments);
        corpus.error(&draft.parse::<Legend>().unwrap_err());
        let (texts, legends) = (each_without_a_line(&text), each_without_a_line(&legend));
        let damaged = texts.iter().take(200).map(|text| (text, &legend));
        for (text, legend) in damaged.chain(legends.iter().map(|legend| (&text, legend))) {
            let read = || Reader::new().legend(legend.parse()?).read_maps(&open(text)?);
            corpus.reading(read());
        }
    }
    corpus.assert_no_english_is_left(40);
}
