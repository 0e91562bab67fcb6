// Mistake (too-small), line 5: the side columns slide through arrays with 60,000 spare cells at each end, but 100,000 moves can all go one way.
#include <bits/stdc++.h>
using namespace std;

const int SPARE = 60000;

struct Column {
  vector<int> cells = vector<int>(50000 + 2 * SPARE);
  int head = SPARE, tail = SPARE;
  void push_front(int x) { cells.at(--head) = x; }
  void push_back(int x) { cells.at(tail++) = x; }
  int pop_front() { return cells[head++]; }
  int pop_back() { return cells[--tail]; }
} west, east;

int main() {
  string text, moves;
  cin >> text >> moves;
  deque<list<int>> rows;
  for (size_t i = 1; i < text.size(); i++) {
    if (text[i] == '[') rows.emplace_back();
    if (isdigit(text[i]) && !isdigit(text[i - 1])) rows.back().push_back(atoi(&text[i]));
  }
  for (auto& row : rows) {
    west.push_back(row.front()), row.pop_front();
    east.push_back(row.back()), row.pop_back();
  }
  for (size_t i = 1; i < moves.size(); i++) {
    if (moves[i - 1] != '"') continue;
    if (moves[i] == 'S') {
      west.push_front(west.pop_back());
      east.push_front(east.pop_back());
      rows.push_front(move(rows.back())), rows.pop_back();
    } else if (moves[i] == 'R') {
      auto &top = rows.front(), &bottom = rows.back();
      top.push_front(west.pop_front());
      east.push_front(top.back()), top.pop_back();
      bottom.push_back(east.pop_back());
      west.push_back(bottom.front()), bottom.pop_front();
    }
  }
  const char* before = "[[";
  for (auto& row : rows) {
    cout << exchange(before, ",[") << west.pop_front();
    for (int x : row) cout << ',' << x;
    cout << ',' << east.pop_front() << ']';
  }
  cout << "]\n";
}
