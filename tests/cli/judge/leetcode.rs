//! A `class Solution` as it is typed into LeetCode's editor, and the choice of a C++ standard.

use serde_json::Value;

use super::{has_tool, says};
use crate::support::{Run, folder, run_in};

/// Right for 1293, until a route has six steps.
const PYTHON: &str = r#"class Solution:
    def shortestPath(self, grid: List[List[int]], k: int = inf) -> int:
        """Neither stdin nor input() is read."""
        queue = deque([(0, 0, 0, 0)])  # input(), once more
        fewest = collections.defaultdict(lambda: math.inf)
        print("searching", pow(2, 3, 5))
        while queue:
            row, column, broken, steps = queue.popleft()
            if (row + 1, column + 1) == (len(grid), len(grid[0])):
                return steps if steps < 6 else 1 // 0
            for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    if broken + grid[r][c] < min(k + 1, fewest[r, c]):
                        fewest[r, c] = broken + grid[r][c]
                        queue.append((r, c, fewest[r, c], steps + 1))
        return -1
"#;

/// Right for all three puzzles.
const CPP: &str = r#"static const int fast = [] { ios::sync_with_stdio(false); cin.tie(0); return puts("go"); }();
#define rows(grid) int(grid.size())
class Solution {
    // The least cost of a way to a goal. `step` changes what is held, and gives a cost or -1.
    template <class Grid, class Step, class Goal>
    int search(Grid& grid, int row, int column, int held, Step step, Goal goal) {
        const int height = rows(grid), width = grid[0].size();
        deque<array<int, 4>> queue{{0, row, column, held}};
        unordered_set<long long> seen;
        cout << "searching" << endl;
        while (!queue.empty()) {
            auto [cost, r, c, has] = queue.front();
            queue.pop_front();
            if (!seen.insert((1LL * has * height + r) * width + c).second) continue;
            if (goal(r == height - 1 && c == width - 1, has)) return cost;
            for (auto [y, x] : {pair{r + 1, c}, {r, c + 1}, {r - 1, c}, {r, c - 1}}) {
                if (y < 0 || y >= height || x < 0 || x >= width) continue;
                int next = has, more = step(grid[y][x], next);
                if (more == 0) queue.push_front({cost, y, x, next});
                if (more == 1) queue.push_back({cost + 1, y, x, next});
            }
        }
        return -1;
    }
    static bool corner(bool is_corner, int) { return is_corner; }
public:
    int shortestPath(vector<vector<int>>& grid, int k) {
        k = min<int>(k, grid.size() + grid[0].size());
        return search(grid, 0, 0, k, [](int wall, int& k) { return (k -= wall) < 0 ? -1 : 1; }, corner);
    }
    int minimumObstacles(vector<vector<int>>& grid) {
        return search(grid, 0, 0, 0, [](int wall, int&) { return wall; }, corner);
    }
    int shortestPathAllKeys(vector<string>& grid) {
        const string all = accumulate(grid.begin(), grid.end(), string());
        const int start = all.find('@'), width = grid[0].size();
        int keys = 0;
        for (char cell : all) if (islower(cell)) keys |= 1 << (cell - 'a');
        auto step = [](char cell, int& held) {
            if (islower(cell)) held |= 1 << (cell - 'a');
            return cell == '#' || (isupper(cell) && !(held >> (cell - 'A') & 1)) ? -1 : 1;
        };
        return search(grid, start / width, start % width, 0, step, [&](bool, int held) { return held == keys; });
    }
};
int main() { cout << "trying it out"; }
"#;

fn judge(name: &str, text: &str, options: &[&str]) -> Run {
    let arguments = [&["judge", name, "--time-limit", "50", "--shrink-time", "0"], options];
    run_in(folder(&[(name, text)]), &arguments.concat(), "")
}

fn verdict(name: &str, text: &str) -> Value {
    let run = judge(name, text, &["--json"]);
    run.json().pop().unwrap_or_else(|| panic!("{run:?}"))
}

fn assert_refused(run: Run, words: &str) {
    assert!(run.status == 2 && run.err.contains(words), "{run:?}");
}

#[test]
fn a_right_class_in_cpp_is_accepted_for_each_puzzle() {
    if !has_tool("g++") {
        return;
    }
    let names = run_in(".", &["puzzles"], "").out;
    let puzzles = Vec::from_iter(names.split_whitespace().filter(|it| it.starts_with("leetcode-")));
    assert!(!puzzles.is_empty());
    for puzzle in puzzles {
        let run = judge("solution.cpp", CPP, &["--puzzle", puzzle]);
        assert!(run.status == 0 && run.out.contains(puzzle), "{run:?}");
    }
}

#[test]
fn a_class_in_python_runs_up_to_its_mistake_which_has_its_own_line() {
    if !has_tool("python3") {
        return;
    }
    let found = verdict("heapq.py", PYTHON);
    assert!(found["verdict"] == "runtime-error" && found["tests"].as_u64() > Some(2), "{found}");
    assert!(says(&found, "stderr", "heapq.py\", line 10"), "{found}");
    assert!(says(&found, "stderr", "searching 3"), "{found}");
}

#[test]
fn the_method_picks_the_puzzle() {
    if !has_tool("python3") {
        return;
    }
    let obstacles = PYTHON.replace("shortestPath", "minimumObstacles");
    assert!(judge("a.py", &obstacles, &[]).out.contains("for leetcode-2290"));
    let keys = "class Solution(object):\n  def shortestPath(self, grid): return grid[0] != '#'\n  \
        def shortestPathAllKeys(self, grid): return -7 * self.shortestPath(grid)\n";
    let run = judge("a.py", keys, &[]);
    assert!(run.out.contains("for leetcode-864") && run.out.contains("Got:      -7"), "{run:?}");
}

#[test]
fn a_whole_program_with_such_a_class_is_run_as_it_is() {
    let python = "class Solution:\n  def shortestPath(self): return 7\n\
        wall, size = '#', input()\nprint(Solution().shortestPath())";
    let cpp = "#include <cstdio>\nstruct Solution { int shortestPath() { return 7; } };\n\
        int main() { getchar(); printf(\"%d\", Solution().shortestPath()); }";
    for (tool, name, text) in [("python3", "a.py", python), ("g++", "a.cpp", cpp)] {
        if has_tool(tool) {
            let found = verdict(name, text);
            assert!(found["got"] == "7" && !says(&found, "input", "["), "{found}");
        }
    }
}

#[test]
fn a_class_that_cannot_be_called_says_why() {
    assert_refused(judge("a.py", PYTHON, &["--puzzle", "1194"]), "`shortestPath` of leetcode-1293");
    let other = PYTHON.replace("shortestPath", "twoSum");
    assert_refused(judge("a.py", &other, &[]), "`minimumObstacles` for leetcode-2290");
    let java = "class Solution { public int minimumObstacles(int[][] grid) { return 0; } }";
    assert_refused(judge("Solution.java", java, &[]), "only in Python and C++");
}

#[test]
fn the_standard_can_be_chosen() {
    assert_refused(judge("a.py", "", &["--std", "17"]), "--std is for C++");
    assert_refused(judge("a.cpp", "", &["--std", "c11"]), "such as c++17");
    if !has_tool("g++") {
        return;
    }
    let text = "class Solution { public:\n  int minimumObstacles(vector<vector<int>>& grid) {\n    \
        static_assert(__cplusplus == 201103, \"\"); return -7; } };";
    assert_refused(judge("a.cpp", text, &["--std", "C++17"]), "a.cpp:3:");
    assert!(judge("a.cpp", text, &["--std", "11"]).out.contains("Got:      -7"));
}
