// Mistake (limit), line 6: the best cost starts at 9,999, but two opposite plain pictures of side 100 cost 10,000.
#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, best = 9999;
  cin >> n;
  vector<string> picture(n), goal(n);
  for (auto& row : picture) cin >> row;
  for (auto& row : goal) cin >> row;
  for (int turns = 0; turns < 4; turns++) {
    int cost = turns;
    auto turned = picture;
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) {
        cost += picture[r][c] != goal[r][c];
        turned[c][n - 1 - r] = picture[r][c];
      }
    best = min(best, cost);
    picture = turned;
  }
  cout << best << "\n";
}
