//! The `keymaze` command.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: keymaze::Maze = std::io::read_to_string(std::io::stdin())?.parse()?;
    match keymaze::fewest_steps(&maze.into(), &keymaze::Limits::new()) {
        keymaze::Answer::Solved(steps) => println!("{steps}"),
        keymaze::Answer::Unsolvable => println!("-1"),
        keymaze::Answer::Unknown(_) => println!("unknown"),
    }
    Ok(())
}
