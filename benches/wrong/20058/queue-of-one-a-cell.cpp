// Mistake (too-small), line 21: the queue has one place for each cell, but cells are marked only when they leave it, so most enter twice.
#include <bits/stdc++.h>
using namespace std;

int side, a[66][66], b[66][66];
const int DR[] = {0, 0, 1, -1}, DC[] = {1, -1, 0, 0};

void cast(int k) {
  for (int r = 0; r < side; r++)
    for (int c = 0; c < side; c++) b[r - r % k + c % k + 1][c - c % k + k - r % k] = a[r + 1][c + 1];
  for (int r = 1; r <= side; r++)
    for (int c = 1; c <= side; c++) {
      int icy = 0;
      for (int d = 0; d < 4; d++) icy += b[r + DR[d]][c + DC[d]] > 0;
      a[r][c] = b[r][c] - (b[r][c] > 0 && icy < 3);
    }
}

bool seen[66][66];

vector<pair<int, int>> todo(64 * 64);

int lump(int row, int col) {
  int size = 0, tail = 0;
  if (a[row][col]) todo.at(tail++) = {row, col};
  for (int head = 0; head < tail; head++) {
    auto [r, c] = todo[head];
    if (seen[r][c]) continue;
    seen[r][c] = true;
    size++;
    for (int d = 0; d < 4; d++) {
      int y = r + DR[d], x = c + DC[d];
      if (a[y][x] && !seen[y][x]) todo.at(tail++) = {y, x};
    }
  }
  return size;
}

int main() {
  int n, spells, level, total = 0, best = 0;
  cin >> n >> spells;
  side = 1 << n;
  for (int r = 1; r <= side; r++)
    for (int c = 1; c <= side; c++) cin >> a[r][c];
  while (spells-- && cin >> level) cast(1 << level);
  for (int r = 1; r <= side; r++)
    for (int c = 1; c <= side; c++) {
      total += a[r][c];
      best = max(best, lump(r, c));
    }
  cout << total << "\n" << best << "\n";
}
