// The textbook search for problem 1194, as a good competitor would submit it.
#include <cstdint>
#include <cstdio>

static char grid[52][64];
static uint64_t visited[52 * 64];
static uint32_t queue[50 * 50 * 64];

int main() {
    int rows, columns, head = 0, tail = 0;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 1; row <= rows; row++)
        if (scanf("%50s", grid[row] + 1) != 1) return 1;
    const char* tiles = reinterpret_cast<const char*>(grid);
    for (int cell = 0; cell < 52 * 64; cell++)
        if (tiles[cell] == '0') visited[cell] = 1, queue[tail++] = cell << 6;
    static const int offsets[] = {-64, 64, -1, 1};
    for (int steps = 1; head < tail; steps++) {
        for (int end = tail; head < end; head++) {
            for (int offset : offsets) {
                int next = (queue[head] >> 6) + offset, keys = queue[head] & 63;
                char tile = tiles[next];
                if (tile != '.') {
                    if (tile == 0 || tile == '#') continue;
                    if (tile == '1') return printf("%d\n", steps) < 0;
                    if (tile >= 'a') keys |= 1 << (tile - 'a');
                    else if (tile >= 'A' && !(keys >> (tile - 'A') & 1)) continue;
                }
                if (visited[next] >> keys & 1) continue;
                visited[next] |= uint64_t{1} << keys;
                queue[tail++] = next << 6 | keys;
            }
        }
    }
    return puts("-1") < 0;
}
