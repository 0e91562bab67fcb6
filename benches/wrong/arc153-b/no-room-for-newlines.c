// Mistake (too-small), line 5: the output has room for 600,000 characters, but 250,000 rows of two letters and a newline take 750,000.
#include <stdio.h>

int main(void) {
  static char grid[600000], out[600000];
  int h, w, q, top = 0, left = 0;
  scanf("%d %d", &h, &w);
  for (int r = 0; r < h; r++) scanf("%s", grid + r * w);
  scanf("%d", &q);
  for (int i = 0; i < q; i++) {
    int a, b;
    scanf("%d %d", &a, &b);
    top = (a - 1 - top + h) % h;
    left = (b - 1 - left + w) % w;
  }
  int way = q % 2 ? -1 : 1, length = 0;
  for (int r = 0; r < h; r++) {
    int from = (way * (r - top) + h) % h;
    for (int c = 0; c < w; c++) out[length++] = grid[from * w + (way * (c - left) + w) % w];
    out[length++] = '\n';
  }
  fwrite(out, 1, length, stdout);
}
