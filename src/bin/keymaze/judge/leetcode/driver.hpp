// Calls a LeetCode class. It is included before the user's file, with LEETCODE_CALL defined.

// Only GCC's library has <bits/stdc++.h>.
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <forward_list>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <ranges>
#include <span>
#endif
#include <unistd.h>

using namespace std;

class Solution;

namespace keymaze {

// What the class prints goes to standard error.
FILE *const answer = fdopen(dup(1), "w");
const int redirected = dup2(2, 1);

// A template, so that it is compiled after the class, yet out of reach of the user's macros.
template <class Class> void call() {
    vector<string> rows;
    vector<vector<int>> grid;
    int depth = 0, k = 0;
    bool is_in_string = false;
    for (int symbol; (symbol = getchar()) != EOF;) {
        if (symbol == '"') {
            is_in_string = !is_in_string;
            if (is_in_string) rows.emplace_back();
        } else if (is_in_string) {
            rows.back() += char(symbol);
        } else if (symbol == '[') {
            if (++depth == 2) grid.emplace_back();
        } else if (symbol == ']') {
            --depth;
        } else if (isdigit(symbol)) {
            if (depth == 0) k = 10 * k + (symbol - '0');
            else grid.back().push_back(symbol - '0');
        }
    }
    const int result = Class().LEETCODE_CALL;
    fprintf(answer, "%d\n", result);
}

}

int main() { keymaze::call<Solution>(); }

// The user may have kept one for trying the class out.
#define main unused_main
