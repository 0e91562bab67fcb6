// Mistake (range), line 7: the old and the new amount share a cell in base 1,001, but spreading can raise an amount past 1,000.
#include <bits/stdc++.h>
using namespace std;

int n, m, seconds, top, a[50][50];

const int BASE = 1001;

void spread() {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < m; c++) {
      if (a[r][c] < 0) continue;
      int left = a[r][c] % BASE, share = left / 5;
      for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
        if (y < 0 || y >= n || x < 0 || x >= m || a[y][x] < 0) continue;
        a[y][x] += share * BASE;
        left -= share;
      }
      a[r][c] += left * BASE;
    }
  for (int r = 0; r < n; r++)
    for (int c = 0; c < m; c++)
      if (a[r][c] > 0) a[r][c] /= BASE;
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
