// Mistake (off-by-one), line 6: a stamp moves at most 8 cells down or right, but it may have to move 9.
#include <bits/stdc++.h>
using namespace std;

using Sheet = bitset<900>;
const int REACH = 9;

Sheet read() {
  int h, w;
  cin >> h >> w;
  Sheet ink;
  for (int r = 0; r < h; r++) {
    string row;
    cin >> row;
    for (int c = 0; c < w; c++) ink[(r + 10) * 30 + c + 10] = row[c] == '#';
  }
  return ink;
}

vector<Sheet> fits(const Sheet& stamp, const Sheet& goal) {
  vector<Sheet> found;
  for (int dr = -REACH; dr < REACH; dr++)
    for (int dc = -REACH; dc < REACH; dc++) {
      int by = dr * 30 + dc;
      Sheet ink = by < 0 ? stamp >> -by : stamp << by;
      if ((ink & ~goal).none()) found.push_back(ink);
    }
  return found;
}

int main() {
  Sheet a = read(), b = read(), goal = read();
  bool possible = false;
  for (auto& p : fits(a, goal))
    for (auto& q : fits(b, goal)) possible |= (p | q) == goal;
  puts(possible ? "Yes" : "No");
}
