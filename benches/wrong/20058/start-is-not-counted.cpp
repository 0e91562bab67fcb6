// Mistake (special-shape), line 24: a lump's first cell is counted only when a neighbour finds it again, so a lump of one cell has size 0.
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

int lump(int row, int col) {
  if (!a[row][col] || seen[row][col]) return 0;
  queue<pair<int, int>> todo;
  todo.push({row, col});
  int size = 0;
  for (; !todo.empty(); todo.pop())
    for (int d = 0; d < 4; d++) {
      int r = todo.front().first + DR[d], c = todo.front().second + DC[d];
      if (!a[r][c] || seen[r][c]) continue;
      seen[r][c] = true;
      size++;
      todo.push({r, c});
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
