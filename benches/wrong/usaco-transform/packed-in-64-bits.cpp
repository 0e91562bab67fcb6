// Mistake (overflow), line 10: a square is packed into 64 bits, so the first cells of one of side 9 or 10 are not compared.
#include <bits/stdc++.h>
using namespace std;

using Square = vector<string>;

unsigned long long pack(const Square& square) {
  unsigned long long bits = 0;
  for (auto& row : square)
    for (char mark : row) bits = bits << 1 | (mark == '@');
  return bits;
}

Square turn(const Square& square) {
  Square turned = square;
  int n = square.size();
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++) turned[c][n - 1 - r] = square[r][c];
  return turned;
}

int main() {
  int n, best = 7;
  cin >> n;
  Square square(n), after(n);
  for (auto& row : square) cin >> row;
  for (auto& row : after) cin >> row;
  for (int i = 0; i < 8; i++) {
    if (i == 4)
      for (auto& row : square) reverse(row.begin(), row.end());
    if (pack(square) == pack(after)) best = min(best, i == 0 ? 6 : min(i, 5));
    square = turn(square);
  }
  cout << best << "\n";
}
