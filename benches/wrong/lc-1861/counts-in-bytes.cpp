// Mistake (overflow), line 5: the stones since the last block are counted in a byte, but there can be 500.
#include <bits/stdc++.h>
using namespace std;

uint8_t stones[500][501];

int main() {
  string text;
  getline(cin, text);
  vector<string> box;
  for (size_t i = 1; i < text.size(); i++) {
    if (text[i] == '[') box.emplace_back();
    if (strchr("#*.", text[i])) box.back() += text[i];
  }
  int n = box.size(), m = box[0].size();
  for (int r = 0; r < n; r++) {
    for (int c = 0; c < m; c++) stones[r][c + 1] = box[r][c] == '*' ? 0 : stones[r][c] + (box[r][c] == '#');
    for (int c = m - 1, left = stones[r][m]; c >= 0; c--) {
      if (box[r][c] == '*')
        left = stones[r][c];
      else
        box[r][c] = left-- > 0 ? '#' : '.';
    }
  }
  for (int c = 0; c < m; c++) {
    cout << (c ? ",[" : "[[");
    for (int r = n - 1; r >= 0; r--) cout << '"' << box[r][c] << (r ? "\"," : "\"]");
  }
  cout << "]\n";
}
