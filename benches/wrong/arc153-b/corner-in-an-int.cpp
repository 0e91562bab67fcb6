// Mistake (overflow), line 12: the corner's place is never reduced, and passes 2^31 when high and low cuts alternate on a long grid.
#include <bits/stdc++.h>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  int h, w, q;
  cin >> h >> w;
  vector<string> grid(h);
  for (auto& row : grid) cin >> row;
  cin >> q;
  int top = 0, left = 0;
  for (int i = 0; i < q; i++) {
    int a, b;
    cin >> a >> b;
    top = a - 1 - top;
    left = b - 1 - left;
  }
  int way = q % 2 ? -1 : 1;
  auto result = grid;
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      result[((top + way * r) % h + h) % h][((left + way * c) % w + w) % w] = grid[r][c];
  for (auto& row : result) cout << row << "\n";
}
