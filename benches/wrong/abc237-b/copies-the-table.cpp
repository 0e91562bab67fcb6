// Mistake (too-slow), line 5: the table is passed by value for each column, which takes too long when it is very wide and has few rows.
#include <bits/stdc++.h>
using namespace std;

void print_column(vector<vector<long long>> table, int c) {
  for (size_t r = 0; r < table.size(); r++) cout << table[r][c] << (r + 1 < table.size() ? ' ' : '\n');
}

int main() {
  ios::sync_with_stdio(false);
  int h, w;
  cin >> h >> w;
  vector<vector<long long>> table(h, vector<long long>(w));
  for (auto& row : table)
    for (auto& cell : row) cin >> cell;
  for (int c = 0; c < w; c++) print_column(table, c);
}
