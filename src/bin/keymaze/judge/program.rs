//! From the user's file or command to a command that can be run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

use super::case::Problem;
use super::language::Language;
use super::leetcode::Method;
use super::report::quoted;
use crate::diagnostic::Diagnostic;
use crate::output::Stop;
use crate::source::Source;

pub struct Program {
    pub command: Vec<OsString>,
    /// `None` for machine code, and for a command that does not tell.
    pub language: Option<Language>,
    /// Only for a LeetCode class: the problem that its method is for.
    pub problem: Option<Problem>,
    /// What was built is removed with it.
    _folder: Option<TempDir>,
}

impl Program {
    pub fn from_command(command: Vec<OsString>, language: Option<Language>) -> Self {
        let language = language.or_else(|| Language::of_interpreter(command[0].as_ref()));
        Self { command, language, problem: None, _folder: None }
    }

    /// Builds a source file. Any other file is taken for a program.
    pub fn from_file(
        path: &Path,
        language: Option<Language>,
        standard: Option<&str>,
        asked: Option<Problem>,
    ) -> Result<Self, Stop> {
        let source = Source::load(path);
        let bytes = source.content.as_ref().map_err(|error| source.stop(error))?;
        let language = language.or_else(|| Language::of_file(path));
        if standard.is_some() && language != Some(Language::Cpp) {
            let file = source.name();
            return Err(Diagnostic::error(format!("--std is for C++, which {file} is not")).into());
        }
        let Some(language) = language else {
            return Ok(Self::from_command(vec![Path::new(".").join(path).into()], None));
        };
        // A judge is given the text as UTF-8, and no other file.
        let text = keymaze::decode(bytes);
        let mut name = PathBuf::from(path.file_name().unwrap_or_default());
        if language == Language::Java {
            name = java_file_name(&source, &text)?.map_or(name, PathBuf::from);
        }
        let method = Method::to_call(source.name(), &text, language, asked)?;
        let no_folder =
            |error| Diagnostic::error(format!("cannot make a folder to build in: {error}"));
        let folder = tempfile::tempdir().map_err(no_folder)?;
        fs::write(folder.path().join(&name), &*text).map_err(no_folder)?;

        let expand = |(tool, arguments): (&str, &str), folder: &Path| -> Vec<OsString> {
            let word = |word| match word {
                "FILE" => folder.join(&name).into(),
                "BINARY" => folder.join("solution.exe").into(),
                "FOLDER" => folder.into(),
                "CLASS" => name.with_extension("").into(),
                _ => word.into(),
            };
            [tool].into_iter().chain(arguments.split_whitespace()).map(word).collect()
        };
        let mut compile = expand(language.build(), Path::new("."));
        let mut command = expand(language.run(), folder.path());
        // The last `-std` counts.
        compile.extend(standard.map(|standard| format!("-std={standard}").into()));
        if let Some(method) = method {
            method
                .add_driver(language, folder.path(), &mut compile, &mut command)
                .map_err(no_folder)?;
        }
        build(&compile, folder.path(), &source)?;
        let problem = method.map(Method::problem);
        Ok(Self { command, language: Some(language), problem, _folder: Some(folder) })
    }
}

fn build(command: &[OsString], folder: &Path, source: &Source) -> Result<(), Stop> {
    let (tool, file) = (command[0].display(), source.name());
    let output = Command::new(&command[0]).args(&command[1..]).current_dir(folder).output();
    let output = output.map_err(|error| {
        Diagnostic::error(match error.kind() {
            io::ErrorKind::NotFound => format!("{file} needs `{tool}`, which is not on the PATH"),
            _ => format!("cannot start `{tool}` for {file}: {error}"),
        })
        .help("install it, or give the command that runs your program: keymaze judge -- COMMAND")
    })?;
    if output.status.success() {
        return Ok(());
    }
    let heading = Diagnostic::error(format!("{file} does not compile; `{tool}` says:")).render();
    let words = [output.stdout, output.stderr].concat();
    Err(Stop(heading + &quoted(String::from_utf8_lossy(&words).trim_end()) + "\n"))
}

/// Judges save Java as `Main.java`, whatever the file was called, and run the class `Main`.
fn java_file_name(source: &Source, text: &str) -> Result<Option<&'static str>, Diagnostic> {
    let statements = text.lines().map(|line| line.trim().split_inclusive(';').next().unwrap_or(""));
    let is_package = |text: &str| text.starts_with("package ") && text.ends_with(';');
    if let Some((number, statement)) = (1..).zip(statements).find(|it| is_package(it.1)) {
        let place = format!("{}:{number}", source.name());
        return Err(Diagnostic::error(format!("{place}: a judge cannot run a class in a package"))
            .help(format!("remove `{statement}`, here and in what you submit")));
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    Ok(words.windows(2).any(|pair| pair == ["class", "Main"]).then_some("Main.java"))
}
