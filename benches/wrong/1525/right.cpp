// The right version.
#include <bits/stdc++.h>
using namespace std;

map<string, int> around(const string& start) {
  map<string, int> dist{{start, 0}};
  for (queue<string> todo({start}); !todo.empty(); todo.pop()) {
    string s = todo.front();
    int d = dist[s], gap = s.find('0');
    if (d == 16) break;
    for (int to = 0; to < 9; to++) {
      if (abs(to / 3 - gap / 3) + abs(to % 3 - gap % 3) != 1) continue;
      swap(s[gap], s[to]);
      if (dist.emplace(s, d + 1).second) todo.push(s);
      swap(s[gap], s[to]);
    }
  }
  return dist;
}

int main() {
  string start(9, ' ');
  for (char& c : start) cin >> c;
  auto forth = around(start), back = around("123456780");
  int best = INT_MAX;
  for (auto& [s, d] : forth)
    if (back.count(s)) best = min(best, d + back[s]);
  cout << (best == INT_MAX ? -1 : best) << "\n";
}
