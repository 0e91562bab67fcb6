// The right version.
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

int lump(int r, int c) {
  if (!a[r][c] || seen[r][c]) return 0;
  seen[r][c] = true;
  int size = 1;
  for (int d = 0; d < 4; d++) size += lump(r + DR[d], c + DC[d]);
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
