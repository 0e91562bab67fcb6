// The right version.
#include <bits/stdc++.h>
using namespace std;

int a[1001][1001], row[1001], col[1001];

int main() {
  int n, m, count;
  scanf("%d %d %d", &n, &m, &count);
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= m; c++) scanf("%d", &a[r][c]);
  iota(row, row + n + 1, 0);
  iota(col, col + m + 1, 0);
  while (count--) {
    char kind;
    int x, y;
    scanf(" %c %d %d", &kind, &x, &y);
    if (kind == 'r') swap(row[x], row[y]);
    if (kind == 'c') swap(col[x], col[y]);
    if (kind == 'g') printf("%d\n", a[row[x]][col[y]]);
  }
}
