//! The languages whose source files the judge can build and run.

use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    C,
    Cpp,
    Java,
    Javascript,
    Python,
    Pypy,
    Rust,
}

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::Javascript,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Of the programs that this interpreter runs.
    pub fn of_interpreter(path: &Path) -> Option<Self> {
        let name = path.file_stem()?.to_str()?;
        Some(match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" => Self::Java,
            "node" | "nodejs" => Self::Javascript,
            "python" | "py" => Self::Python,
            "pypy" => Self::Pypy,
            _ => return None,
        })
    }

    pub fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::Pypy)
    }

    /// The tool that compiles a file or checks its syntax, and its arguments. `FILE` is the file,
    /// and `BINARY` what is made of it.
    pub fn build(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("gcc", "FILE -o BINARY -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -lm"),
            Self::Cpp => ("g++", "FILE -o BINARY -O2 -std=gnu++20 -DONLINE_JUDGE -DBOJ"),
            Self::Java => ("javac", "-encoding UTF-8 FILE"),
            Self::Javascript => ("node", "--check FILE"),
            Self::Python => (PYTHON, "-m py_compile FILE"),
            Self::Pypy => ("pypy3", "-m py_compile FILE"),
            Self::Rust => ("rustc", "FILE -o BINARY -O --edition 2021 --crate-name main"),
        }
    }

    /// The same for running it. `FOLDER` holds the file, and `CLASS` is the file's name alone.
    pub fn run(self) -> (&'static str, &'static str) {
        match self {
            Self::C | Self::Cpp | Self::Rust => ("BINARY", ""),
            // A heap that starts small grows with what is kept, and not with the garbage.
            Self::Java => (
                "java",
                "-Xms24m -Xmx1920m -Xss512m -XX:+UseSerialGC -DONLINE_JUDGE=1 -DBOJ=1 -cp FOLDER CLASS",
            ),
            Self::Javascript => ("node", "--stack-size=65536 FILE"),
            Self::Python => (PYTHON, "FILE"),
            Self::Pypy => ("pypy3", "FILE"),
        }
    }
}
