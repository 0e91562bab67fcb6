// The right version.
#include <bits/stdc++.h>
using namespace std;

int n, m, seconds, top, a[50][50];

void spread() {
  static int old[50][50];
  memcpy(old, a, sizeof a);
  for (int r = 0; r < n; r++)
    for (int c = 0; c < m; c++)
      for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
        if (y < 0 || y >= n || x < 0 || x >= m || old[r][c] < 0 || old[y][x] < 0) continue;
        a[r][c] -= old[r][c] / 5;
        a[y][x] += old[r][c] / 5;
      }
}

void blow(int row, int edge, int step) {
  for (int r = row + step; r != edge; r += step) a[r][0] = a[r + step][0];
  for (int c = 0; c < m - 1; c++) a[edge][c] = a[edge][c + 1];
  for (int r = edge; r != row; r -= step) a[r][m - 1] = a[r - step][m - 1];
  for (int c = m - 1; c > 1; c--) a[row][c] = a[row][c - 1];
  a[row][1] = 0;
}

int main() {
  cin >> n >> m >> seconds;
  for (int r = 0; r < n; r++)
    for (int c = 0; c < m; c++) cin >> a[r][c];
  while (a[top][0] != -1) top++;
  while (seconds--) {
    spread();
    blow(top, 0, -1);
    blow(top + 1, n - 1, 1);
  }
  int total = 2;
  for (int r = 0; r < n; r++) total += accumulate(a[r], a[r] + m, 0);
  cout << total << "\n";
}
