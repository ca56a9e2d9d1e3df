//! The command in a Korean locale.

use crate::support::{ROOT, Run, command, finish, run};

const TRAP: &str = "A.0a.A1";

fn run_with(locale: [&str; 3], line: &str, input: &str) -> Run {
    let mut command = command(ROOT, &Vec::from_iter(line.split(' ')));
    command.envs(["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().zip(locale));
    finish(command, input)
}

fn in_korean(line: &str, input: &str) -> Run {
    run_with(["", "", "ko_KR.UTF-8"], line, input)
}

#[test]
fn the_first_variable_that_is_set_chooses_the_language() {
    for (locale, is_korean) in [
        (["", "", "ko_KR.UTF-8"], true),
        (["", "ko", "en_US.UTF-8"], true),
        (["ko_KR", "C", "C"], true),
        (["C", "ko_KR", "ko_KR"], false),
        (["", "en_GB", "ko_KR"], false),
        (["", "", "kok_IN"], false),
    ] {
        let wanted = if is_korean {
            "error: 미로에 출발점이 없습니다"
        } else {
            "error: the maze has no start"
        };
        assert_eq!(run_with(locale, "solve", "..1").err.lines().next(), Some(wanted), "{locale:?}");
    }
}

#[test]
fn what_programs_read_is_the_same() {
    for (line, input) in [
        ("solve --route", TRAP),
        ("solve --json", "..1"),
        ("verify - RR --json", TRAP),
        ("check --consumable a --json", TRAP),
        ("check --consumable a --format sarif", TRAP),
        ("check --format sarif", "..1"),
        ("fix --consumable a --json", TRAP),
        ("fix --consumable a -o -", TRAP),
        ("shuffle --seed 1", TRAP),
        ("legend examples/editors/keep.tmx", ""),
    ] {
        let (korean, english) =
            (in_korean(line, input), run(&Vec::from_iter(line.split(' ')), input));
        assert!(!english.out.is_empty(), "{line}");
        assert_eq!((korean.status, korean.out), (english.status, english.out), "{line}");
    }
    let github = in_korean("check --consumable a --format github", TRAP).out;
    assert!(github.lines().any(|line| line.starts_with("::error") && line.is_ascii()), "{github}");
}

#[test]
fn only_labels_codes_and_verdicts_stay_english() {
    let kept = "error warning note help ok soft lock unsolvable key behind own door unused illegal \
        move goal not met too long floor unreachable bypassed stdin deny hold keymaze fix";
    for (line, input) in [
        ("check --consumable a --measure --at 0,1 --within 2", TRAP),
        ("check --deny warnings", "0.b.1\na.A.."),
        ("check", "0.A.a1"),
        ("check", "0 1\n. ."),
        ("fix --consumable a", TRAP),
        ("fix", TRAP),
        ("verify - RRRR", TRAP),
        ("verify - RR", TRAP),
        ("verify - LL", TRAP),
        ("show --consumable a --soft-lock", TRAP),
        ("show --layers", TRAP),
        ("solve --hold z", "제목\n0.."),
    ] {
        let run = in_korean(line, input);
        let text = run.err + &run.out;
        let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_lowercase);
        let words = text.split(|it: char| !it.is_ascii_alphabetic()).filter(is_word);
        let left = Vec::from_iter(words.filter(|word| !kept.split(' ').any(|it| it == *word)));
        assert!(left.is_empty() && !text.is_ascii(), "{line}: {left:?}\n{text}");
    }
}
