// Mistake (collision), line 8: positions are marked by their remainder alone, so two with one remainder count as the same.
#include <bits/stdc++.h>
using namespace std;

const int SLOTS = 10000019;
bool seen[SLOTS];

int slot(const string& s) { return stoi(s) % SLOTS; }

int main() {
  string start(9, ' ');
  for (char& c : start) cin >> c;
  queue<pair<string, int>> todo;
  todo.push({start, 0});
  seen[slot(start)] = true;
  for (; !todo.empty(); todo.pop()) {
    auto [s, d] = todo.front();
    if (s == "123456780") {
      cout << d << "\n";
      return 0;
    }
    int gap = s.find('0');
    for (int to = 0; to < 9; to++) {
      if (abs(to / 3 - gap / 3) + abs(to % 3 - gap % 3) != 1) continue;
      swap(s[gap], s[to]);
      if (!exchange(seen[slot(s)], true)) todo.push({s, d + 1});
      swap(s[gap], s[to]);
    }
  }
  cout << "-1\n";
}
