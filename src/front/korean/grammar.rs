//! Korean particles and verb endings, whose form depends on the syllable before them.

/// Each particle as it is after a consonant, and after a vowel.
const PARTICLES: [(&str, &str); 5] =
    [("을", "를"), ("이", "가"), ("은", "는"), ("과", "와"), ("으로", "로")];
/// Final consonants, as Unicode numbers them within a syllable.
const RIEUL: u32 = 8;
const BIEUP: u32 = 17;

pub(super) fn is_sentence(korean: &str) -> bool {
    ["니다", "세요", "까요"].iter().any(|ending| korean.contains(ending))
}

/// The template with its placeholders filled and its particles and endings chosen.
pub(super) fn fill<'a>(template: &str, capture: impl Fn(usize) -> &'a str) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, after) = piece.split_once('}').unwrap_or_default();
        if let Ok(number) = inside.parse::<usize>() {
            text += capture(number - 1);
        } else if let Some(ending) = inside.strip_prefix('-') {
            text = stem(&text).map_or_else(|| format!("{text},"), |stem| stem + ending);
        } else if let Some(&forms) = PARTICLES.iter().find(|forms| forms.0 == inside) {
            text += &particle(&text, forms);
        } else {
            text.extend(["{", piece]);
            continue;
        }
        text += after;
    }
    text
}

fn final_consonant(syllable: char) -> Option<u32> {
    ('가'..='힣').contains(&syllable).then(|| (u32::from(syllable) - u32::from('가')) % 28)
}

fn particle(text: &str, (closed, open): (&str, &str)) -> String {
    let last = text.chars().rev().find(|symbol| !"\"'`])".contains(*symbol));
    let as_read = |digit: u32| "영일이삼사오육칠팔구".chars().nth(digit as usize);
    match last
        .and_then(|last| last.to_digit(10).map_or(Some(last), as_read))
        .and_then(final_consonant)
    {
        Some(0) => open.to_owned(),
        Some(RIEUL) if open == "로" => open.to_owned(),
        Some(_) => closed.to_owned(),
        // Nothing tells how a foreign name is read.
        None if open == "로" => "(으)로".to_owned(),
        None => format!("{closed}({open})"),
    }
}

/// A sentence without its polite ending.
fn stem(sentence: &str) -> Option<String> {
    let mut stem = sentence.strip_suffix("니다")?.to_owned();
    match stem.pop()? {
        '습' => {}
        // The polite ending drops a stem's ㄹ.
        '엽' => stem.push('열'),
        '밉' => stem.push('밀'),
        '듭' => stem.push('들'),
        last => stem.push(char::from_u32(u32::from(last) - BIEUP)?),
    }
    Some(stem)
}
